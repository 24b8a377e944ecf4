{{ thetamart_current(ref('thetamart__candidate_results_history')) }}
