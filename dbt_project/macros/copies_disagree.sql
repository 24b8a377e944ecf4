{# An aggregate over `answers`. A copy without an option or a score does not contradict one that has them. #}
{% macro thetamart_copies_disagree() -%}
    coalesce(
        min(answers.status_number) != max(answers.status_number)
        or min(answers.option_number) != max(answers.option_number)
        or min(answers.score) != max(answers.score),
        false
    )
{%- endmacro %}
