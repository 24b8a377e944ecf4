{{ thetamart_current(ref('thetamart__editing_sensitivity_history')) }}
