{#
    A table that holds rows for every exam, and replaces only those of exams whose fingerprint changed.
    It is unlogged, like the ledger that says what it holds: a server crash empties both together.
    Hooks and grants are not applied, because these tables hold student ids.
#}
{% materialization thetamart_by_exam, adapter='postgres' %}
    {% set is_new = adapter.thetamart('start', model) %}
    {% if is_new and config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {% do store_raw_result('main', adapter.thetamart('refresh', model, sql, is_new), none, none) %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}
