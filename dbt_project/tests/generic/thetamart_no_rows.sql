{# Selects no student id, so that store_failures cannot copy one. #}
{% test thetamart_no_rows(model) %}
    select
        exam_key,
        problem
    from {{ model }}
{% endtest %}
