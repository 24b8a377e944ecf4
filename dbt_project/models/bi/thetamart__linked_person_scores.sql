{{ thetamart_current(ref('thetamart__linked_person_scores_history')) }}
