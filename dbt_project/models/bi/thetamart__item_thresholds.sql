{{ thetamart_current(ref('thetamart__item_thresholds_history')) }}
