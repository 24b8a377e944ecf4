{{ thetamart_current(ref('thetamart__cut_scores_history')) }}
