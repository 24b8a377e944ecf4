{{ thetamart_current(ref('thetamart__item_curves_history')) }}
