models:
  - name: thetamart__runs_history
    description: One row per run that has been published.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: invocation_id
        data_type: text
        description: The dbt invocation that extracted the inputs.
      - name: extracted_at
        data_type: timestamp with time zone
        description: When the extraction began. It read all inputs in one snapshot.
      - name: published_at
        data_type: timestamp with time zone
        description: When the run was last published.
      - name: published_by
        data_type: text
        description: The database user who published it.
      - name: source_version
        data_type: text
        description: The setting source_version, or else a hash of all input rows.
      - name: inputs
        data_type: jsonb
        description: "JSON: the relation and the columns that each input was read from."
      - name: settings
        data_type: jsonb
        description: "JSON: every setting of the run, defaults included."
      - name: package_versions
        data_type: jsonb
        description: "JSON: the versions of thetamart, Python, PostgreSQL and the main libraries."
      - name: is_current
        data_type: boolean
        description: Whether this is the run that the views without _history show.

  - name: thetamart__runs
    description: "One row: the published run."
    columns: *columns
