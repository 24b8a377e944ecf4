{{ thetamart_current(ref('thetamart__runs_history')) }}
