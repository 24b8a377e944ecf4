{{ thetamart_current(ref('thetamart__subject_intervals_history')) }}
