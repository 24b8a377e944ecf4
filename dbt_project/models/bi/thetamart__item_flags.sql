{{ thetamart_current(ref('thetamart__item_flags_history')) }}
