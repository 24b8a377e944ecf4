{# Two nested keyed hashes, as in HMAC, cut to 128 bits. `secret` is the row of the pseudonym secret. #}
{% macro thetamart_pseudonym(student_id) -%}
    encode(
        substr(sha256(secret.outer_key || sha256(secret.inner_key || convert_to({{ student_id }}, 'UTF8'))), 1, 16),
        'hex'
    )::uuid
{%- endmacro %}
