{{ thetamart_current(ref('thetamart__item_statistics_history')) }}
