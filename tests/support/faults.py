"""Changes to the small demo's inputs."""

# A second, different answer of one student to one question.
CONFLICT = """insert into raw.responses
              select request_id, question_id, case answer_status when 'omitted' then 'wrong' else 'omitted' end
              from raw.responses join raw.questions using (question_id)
              where request_id = 5000040 and content_id = 'math-1403-physics-01'"""

# Valid, and changes every fit of one exam.
ONE_STUDENT_FEWER = "update raw.requests set is_active = false where request_id = 5000020"
