{# Checks the settings, takes the build lock and migrates the store, before any node runs. #}
{% macro thetamart_begin() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% set models = graph.nodes.values()
            | selectattr('package_name', 'equalto', 'thetamart')
            | selectattr('resource_type', 'equalto', 'model') | list %}
        {% set is_selected = models | selectattr('unique_id', 'in', selected_resources) | list | length > 0 %}
        {% if adapter.thetamart_begin is defined %}
            {% do adapter.thetamart_begin(thetamart.thetamart_schema(), models, is_selected) %}
        {% elif is_selected %}
            {% do exceptions.raise_compiler_error(
                "The thetamart dbt package needs a target of type postgres, and the thetamart Python package "
                ~ "in dbt's own environment. Install it with pip, or add --exclude package:thetamart."
            ) %}
        {% endif %}
    {% endif %}
{% endmacro %}


{# A failed test skips every later node, so only a hook can explain it. Also releases the lock. #}
{% macro thetamart_end(results) %}
    {% if execute and adapter.thetamart_end is defined %}
        {% do adapter.thetamart_end(results) %}
    {% endif %}
{% endmacro %}
