{{ thetamart_current(ref('thetamart__study_lesson_means_history')) }}
