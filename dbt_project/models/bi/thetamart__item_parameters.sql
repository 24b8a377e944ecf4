{{ thetamart_current(ref('thetamart__item_parameters_history')) }}
