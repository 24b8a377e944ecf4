{{ thetamart_current(ref('thetamart__link_anchors_history')) }}
