{{ thetamart_current(ref('thetamart__subject_parameters_history')) }}
