{{ thetamart_current(ref('thetamart__study_track_overview_history')) }}
