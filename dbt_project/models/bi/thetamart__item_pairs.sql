{{ thetamart_current(ref('thetamart__item_pairs_history')) }}
