{{ thetamart_current(ref('thetamart__subject_summaries_history')) }}
