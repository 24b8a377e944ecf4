{{ thetamart_current(ref('thetamart__mark_conversions_history')) }}
