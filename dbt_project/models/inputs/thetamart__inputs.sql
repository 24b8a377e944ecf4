-- One row per input, with the relation that holds it. This names the inputs and reads none of them:
-- a view on a team's tables would block their own DDL.
{% set models = var('thetamart__input_models', {}) %}
{% set named = (models | list) + (var('thetamart__input_tables', {}) | list) %}
{% set required = ['exams', 'lessons', 'questions', 'requests', 'responses'] %}
{% set optional = ['lesson_scores', 'student_groups', 'marks', 'subjects'] %}
{# A team that maps its own schema may have an unrelated table under the name of an input that it does not map. #}
{% set maps_only_marks = models and not named | reject('in', ['marks', 'subjects']) | list %}
{% set inputs = ([] if maps_only_marks else required)
    + (optional | select('in', named) | list if models else optional) %}

{% for name in inputs %}
    {% set relation = ref(project_name, models[name]) if name in models else source('thetamart', name) %}
    {% if not loop.first %}union all{% endif %}
    select
        '{{ name }}'::text as input_name,
        '{{ relation | replace("'", "''") }}'::text as relation_name
{% endfor %}
