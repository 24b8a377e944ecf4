{{ thetamart_current(ref('thetamart__question_decisions_history')) }}
