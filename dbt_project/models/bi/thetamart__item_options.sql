{{ thetamart_current(ref('thetamart__item_options_history')) }}
