{{ thetamart_current(ref('thetamart__item_dif_history')) }}
