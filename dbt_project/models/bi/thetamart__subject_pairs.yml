models:
  - name: thetamart__subject_pairs_history
    description: One row per published run, cohort and pair of subjects that share a student.
    columns: &columns
      - name: run_id
        data_type: bigint
        description: "{{ doc('thetamart_run_id') }}"
      - name: cohort
        data_type: text
        description: "{{ doc('thetamart_cohort') }}"
      - name: subject
        data_type: text
        description: "{{ doc('thetamart_subject') }}"
      - name: other_subject
        data_type: text
        description: The second subject of the pair.
      - name: n_students
        data_type: integer
        description: Students.
      - name: n_edited
        data_type: integer
        description: Students who keep both marks after editing.
      - name: correlation
        data_type: double precision
        description: Of the raw marks. Null under 30 students.
      - name: latent_correlation
        data_type: double precision
        description: Of all marks under the equating parameters, corrected for their error.
      - name: latent_correlation_edited
        data_type: double precision
        description: The same for the edited marks, which is near 1 by construction.

  - name: thetamart__subject_pairs
    description: One row per cohort and pair of subjects that share a student. Shows the published run.
    columns: *columns
