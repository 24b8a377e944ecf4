sources:
  - name: thetamart
    description: The input tables. Only the extract node reads them.
    schema: "{{ var('thetamart__source_schema', 'raw') }}"
    quoting: {database: true, schema: true, identifier: true}
    tables:
      - name: exams
        identifier: "{{ var('thetamart__input_tables', {}).get('exams', 'exams') }}"
        description: One row per exam form.
        config:
          enabled: "{{ 'exams' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: exam_id
            description: "The exam's id in the inputs."
          - name: track
            description: "The series of exams that this one belongs to."
          - name: year
            description: "The exam's year, in the team's own calendar."
          - name: is_superseded
            description: "Optional. Whether another form replaced this exam, which is then not calibrated."
          - name: attendance
            description: "Optional. The attendance that the inputs state. It is never used as a sample size unless asked for."
          - name: absent_means
            description: "Optional. What a missing response row means: omitted or not_presented."
          - name: content_scope
            description: "Optional. Content ids name the same question only within one scope."
      - name: lessons
        identifier: "{{ var('thetamart__input_tables', {}).get('lessons', 'lessons') }}"
        description: One row per main lesson or subtopic. Ids are stable across years.
        config:
          enabled: "{{ 'lessons' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: lesson_id
            description: "The lesson's id in the inputs."
          - name: lesson_name
            description: "The lesson's name, or its id if it has none."
          - name: parent_lesson_id
            description: "Optional. The lesson above this one. Null for a main lesson."
          - name: is_selected
            description: "Optional. Whether the main lesson is to be calibrated. Null in the inputs counts as true."
      - name: questions
        identifier: "{{ var('thetamart__input_tables', {}).get('questions', 'questions') }}"
        description: One row per listing of a content item under a lesson of an exam.
        config:
          enabled: "{{ 'questions' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: question_id
            description: "The id of a question row in the inputs."
          - name: exam_id
            description: "The exam's id in the inputs."
          - name: lesson_id
            description: "The lesson's id in the inputs."
          - name: content_id
            description: "The content item: one question, however often the exam lists it."
          - name: position
            description: "Optional. The question's place in the exam."
          - name: answer_key
            description: "Optional. The accepted options, separated by |."
          - name: max_score
            description: "Optional. The question's highest score."
          - name: is_active
            description: "Optional. False if the row is switched off. Null in the inputs counts as true."
          - name: is_deleted
            description: "Optional. True if the question was deleted. Null in the inputs counts as false."
      - name: requests
        identifier: "{{ var('thetamart__input_tables', {}).get('requests', 'requests') }}"
        description: One row per sitting of an exam by a student.
        config:
          enabled: "{{ 'requests' not in var('thetamart__input_models', {}) }}"
          # Checked by dbt source freshness, once loaded_at_column names a timestamp.
          loaded_at_field: "{{ var('thetamart__loaded_at_column', 'started_at') }}"
          freshness: >-
            {{ (var('thetamart__freshness', {'warn_after': {'count': 7, 'period': 'day'}})
            if var('thetamart__loaded_at_column', none) else none) | as_native }}
        columns:
          - name: request_id
            description: "The id of a sitting in the inputs."
          - name: exam_id
            description: "The exam's id in the inputs."
          - name: student_id
            description: "The student's real id. It never leaves the private schemas."
          - name: is_active
            description: "Optional. False if the row is switched off. Null in the inputs counts as true."
          - name: started_at
            description: "Optional. When the sitting began. It is read only if repeat_sittings is set."
      - name: responses
        identifier: "{{ var('thetamart__input_tables', {}).get('responses', 'responses') }}"
        description: One row per sitting and question row.
        config:
          enabled: "{{ 'responses' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: request_id
            description: "The id of a sitting in the inputs."
          - name: question_id
            description: "The id of a question row in the inputs."
          - name: answer_status
            description: "A status, or a code that status_codes maps. May be null where there is a key and an option."
          - name: chosen_option
            description: "Optional. The option that was chosen."
          - name: score
            description: "Optional. The points awarded."
      - name: lesson_scores
        identifier: "{{ var('thetamart__input_tables', {}).get('lesson_scores', 'lesson_scores') }}"
        description: Optional. In an exam that has such rows, a person needs a valid one for the main lesson.
        config:
          enabled: "{{ 'lesson_scores' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: request_id
            description: "The id of a sitting in the inputs."
          - name: lesson_id
            description: "The lesson's id in the inputs."
          - name: is_valid
            description: "Whether the sitting's score in the lesson is valid. Null in the inputs counts as false."
      - name: student_groups
        identifier: "{{ var('thetamart__input_tables', {}).get('student_groups', 'student_groups') }}"
        description: Optional. One row per student and attribute.
        config:
          enabled: "{{ 'student_groups' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: student_id
            description: "The student's real id. It never leaves the private schemas."
          - name: attribute
            description: "The name of something that groups students, such as gender."
          - name: value
            description: "The student's group under that attribute."
          - name: exam_id
            description: "Optional. Limits the row to one exam. Null means all."
      - name: marks
        identifier: "{{ var('thetamart__input_tables', {}).get('marks', 'marks') }}"
        description: Optional. One row per student and subject.
        config:
          enabled: "{{ 'marks' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: student_id
            description: "The student's real id. It never leaves the private schemas."
          - name: subject
            description: "The subject's name."
          - name: mark
            description: "A number, or a word for no mark, such as Absent."
          - name: cohort
            description: "Optional. The students who are scaled and ranked together. Null means the cohort default."
      - name: subjects
        identifier: "{{ var('thetamart__input_tables', {}).get('subjects', 'subjects') }}"
        description: Optional. One row per subject.
        config:
          enabled: "{{ 'subjects' not in var('thetamart__input_models', {}) }}"
        columns:
          - name: subject
            description: "The subject's name, as in marks."
          - name: max_mark
            description: "Optional. The highest possible mark. Null means 100."
          - name: required_group
            description: "Optional. An eligible student needs a subject of each such group."
          - name: cohort
            description: "Optional. Limits the row to one cohort. Null means all."
