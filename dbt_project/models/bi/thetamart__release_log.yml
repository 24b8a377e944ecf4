models:
  - name: thetamart__release_log
    description: One row per publication, hold, freeze, change of the item bank, erasure and pruning.
    columns:
      - name: created_at
        data_type: timestamp with time zone
        description: When this was recorded.
      - name: created_by
        data_type: text
        description: Who recorded it, and under which database role.
      - name: action
        data_type: text
        description: publish, hold, freeze, unfreeze, bank, erasure or pruning.
      - name: run_id
        data_type: bigint
        description: The run that it concerns, if any.
      - name: detail
        data_type: text
        description: What it applied to, and the reason if one was given.
