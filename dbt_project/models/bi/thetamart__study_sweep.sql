{{ thetamart_current(ref('thetamart__study_sweep_history')) }}
