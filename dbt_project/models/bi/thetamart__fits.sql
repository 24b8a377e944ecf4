{{ thetamart_current(ref('thetamart__fits_history')) }}
