{{ thetamart_current(ref('thetamart__lesson_reviews_history')) }}
