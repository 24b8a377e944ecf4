{{ thetamart_current(ref('thetamart__linked_item_parameters_history')) }}
