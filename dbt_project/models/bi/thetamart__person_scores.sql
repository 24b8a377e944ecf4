{{ thetamart_current(ref('thetamart__person_scores_history')) }}
