{# Aggregates one question's estimates. A parameter has a mean only if every converged fit gives it.
   Sums are ordered here and in the views, so that no digit depends on the query plan. #}
{% macro thetamart_means_over_fits() -%}
    count(*) filter (where converged) as n_fits
    {%- for parameter in ['a', 'b'] %}
    {%- set is_complete = 'count(' ~ parameter ~ ') = count(*) filter (where converged)' %},
    case when {{ is_complete }} then avg({{ parameter }} order by {{ parameter }}) end as mean_{{ parameter }},
    case when {{ is_complete }} then stddev_samp({{ parameter }} order by {{ parameter }}) end as sd_{{ parameter }}
    {%- endfor %}
{%- endmacro %}
