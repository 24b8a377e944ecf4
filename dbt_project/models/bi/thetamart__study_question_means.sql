{{ thetamart_current(ref('thetamart__study_question_means_history')) }}
