{{ thetamart_current(ref('thetamart__study_estimates_history')) }}
