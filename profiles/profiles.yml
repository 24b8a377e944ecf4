# libpq reads the other PG* variables (PGSSLMODE and so on) and ~/.pgpass itself.
thetamart:
  target: default
  outputs:
    default:
      type: postgres
      host: "{{ env_var('PGHOST', '') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      user: "{{ env_var('PGUSER', env_var('USER', '')) }}"
      password: "{{ env_var('PGPASSWORD', '') }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      schema: "{{ env_var('THETAMART_SCHEMA', 'thetamart') }}"
      threads: 4
