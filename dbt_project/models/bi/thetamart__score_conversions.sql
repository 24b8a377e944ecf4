{{ thetamart_current(ref('thetamart__score_conversions_history')) }}
