models:
  - name: mart_thetamart__groups
    description: One row per exam, person and attribute that has a value.
    columns:
      - name: exam_key
        data_type: integer
        description: "{{ doc('thetamart_exam_key') }}"
      - name: person_key
        data_type: uuid
        description: "{{ doc('thetamart_person_key') }}"
      - name: attribute
        data_type: text
        description: "{{ doc('thetamart_attribute') }}"
      - name: value
        data_type: text
        description: "{{ doc('thetamart_value') }}"
