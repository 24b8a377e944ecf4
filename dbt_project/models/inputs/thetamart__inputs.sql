-- One row per input, with the relation that holds it. This names the inputs and reads none of them:
-- a view on a team's tables would block their own DDL.
{% set models = var('thetamart__input_models', none) or {} %}
{% for name in ['exams', 'lessons', 'questions', 'requests', 'responses', 'lesson_scores', 'student_groups'] %}
    {% set relation = ref(models[name]) if name in models else source('thetamart', name) %}
    {% if not loop.first %}union all{% endif %}
    select
        '{{ name }}'::text as input_name,
        '{{ relation | replace("'", "''") }}'::text as relation_name
{% endfor %}
