{{ thetamart_current(ref('thetamart__link_trends_history')) }}
