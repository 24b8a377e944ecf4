{# A Python node. It has no relation of its own: it appends to history, in one transaction. #}
{% materialization thetamart_step, adapter='postgres', supported_languages=['python'] %}
    {% call statement('main', language='python') -%}
{{ compiled_code }}
    {%- endcall %}
    {{ return({'relations': []}) }}
{% endmaterialization %}
