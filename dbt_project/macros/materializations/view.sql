{#
    A view that is replaced only when its definition changes. A BI view is never dropped: dbt's own views
    drop with cascade, which takes users' views along, and any DDL queues all readers behind the slowest.
#}
{% materialization thetamart_view, adapter='postgres' %}
    {% set relation = this.incorporate(type='view') %}
    {% set is_new = adapter.thetamart('start', model) %}

    {% if is_new %}
        {% call statement('main') %}
            set local lock_timeout = '5s';
            set local synchronous_commit = off;
            {% if model.fqn[1] in ('bi', 'identity') %}
                create or replace view {{ relation }} as ({{ sql }});
                {{ alter_relation_comment(relation, model.description) }}
                {% for column in model.columns.values() %}
                    comment on column {{ relation }}.{{ adapter.quote(column.name) }}
                    is {{ postgres_escape_comment(column.description) }};
                {% endfor %}
            {% else %}
                drop view if exists {{ relation }} cascade;
                create view {{ relation }} as ({{ sql }});
            {% endif %}
        {% endcall %}
        {% if config.get('contract').enforced %}
            {# On the new view's row type, which needs no plan. Planning the model's joins takes many times as long. #}
            {% do get_assert_columns_equivalent('select (null::' ~ relation ~ ').*') %}
        {% endif %}
        {% do adapter.commit() %}
    {% endif %}

    {% do adapter.thetamart('finish', model) %}
    {% do store_raw_result('main', 'CREATE VIEW' if is_new else 'unchanged', none, none) %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}
