{# Selects no student id, so that store_failures cannot copy one. #}
{% test thetamart_no_rows(model) %}
    select
        exam_id,
        lesson_id,
        problem
    from {{ model }}
{% endtest %}
