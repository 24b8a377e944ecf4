{{ thetamart_current(ref('thetamart__student_ranks_history')) }}
