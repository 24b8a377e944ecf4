{# Results live in one schema. Working tables, history and student ids have private ones beside it. #}
{% macro thetamart_schema(suffix='') -%}
    {%- set default = target.schema if project_name == 'thetamart' else target.schema ~ '_thetamart' -%}
    {{- return((var('thetamart__results_schema', none) or default) ~ suffix) -}}
{%- endmacro %}


{# dbt prefers a package's own naming macros, so no config can move a private table into view. #}
{% macro generate_schema_name(custom_schema_name, node) -%}
    {{- thetamart.thetamart_schema({'bi': '', 'identity': '_identity'}.get(node.fqn[1], '_work')) -}}
{%- endmacro %}


{% macro generate_alias_name(custom_alias_name=none, node=none) -%}
    {{- node.name.removeprefix('thetamart__') if node.fqn[1] in ('bi', 'identity') else node.name -}}
{%- endmacro %}


{# A table of the history store, as the given Python node leaves it. #}
{% macro thetamart_stored(table, after='thetamart__publish') -%}
    {{- ref('thetamart', after).replace_path(schema=thetamart.thetamart_schema('_store'), identifier=table) -}}
{%- endmacro %}


{# A copy of an input, made by the extract node. #}
{% macro thetamart_extracted(table) -%}
    {{- ref('thetamart', 'thetamart__extract').replace_path(identifier='extracted_' ~ table) -}}
{%- endmacro %}


{# The exams to prepare. thetamart_by_exam narrows this; compiled SQL run by hand covers all exams. #}
{% macro thetamart_pending() -%}
    true /* pending exams */
{%- endmacro %}


{# A share of the people, by person_number, so that a large exam is worked on by several cores and in memory. #}
{% macro thetamart_slice() -%}
    true /* slice of people */
{%- endmacro %}
