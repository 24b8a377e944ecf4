{{ thetamart_current(ref('thetamart__cohorts_history')) }}
