{{ thetamart_current(ref('thetamart__links_history')) }}
