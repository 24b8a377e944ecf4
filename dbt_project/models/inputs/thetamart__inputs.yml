models:
  - name: thetamart__inputs
    description: >-
      One row per input, with the relation that holds it. This names the inputs and reads none of them: a
      view on a team's tables would block their own DDL.
    columns:
      - name: input_name
        description: The name of the input table.
      - name: relation_name
        description: The quoted name of the table or view that holds it.
