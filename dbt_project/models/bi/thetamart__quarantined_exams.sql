{{ thetamart_current(ref('thetamart__quarantined_exams_history')) }}
