{{ thetamart_current(ref('thetamart__subject_pairs_history')) }}
