{{ thetamart_current(ref('thetamart__study_requests_history')) }}
