exposures:
  - name: thetamart__dashboard
    label: Exam dashboard
    type: dashboard
    description: What a BI tool reads as the reader role.
    owner: {name: Your data team}
    depends_on:
      - ref('thetamart__fits')
      - ref('thetamart__group_scores')
      - ref('thetamart__item_parameters')
      - ref('thetamart__join_audit')
      - ref('thetamart__person_scores')
      - ref('thetamart__quality_checks')
      - ref('thetamart__runs')
