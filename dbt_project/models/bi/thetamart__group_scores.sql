{{ thetamart_current(ref('thetamart__group_scores_history')) }}
