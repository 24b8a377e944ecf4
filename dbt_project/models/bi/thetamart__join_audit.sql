{{ thetamart_current(ref('thetamart__join_audit_history')) }}
