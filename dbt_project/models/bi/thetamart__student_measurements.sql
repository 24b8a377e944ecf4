{{ thetamart_current(ref('thetamart__student_measurements_history')) }}
