models:
  - name: stg_thetamart__pseudonym_secret
    description: One row. The secret is joined in SQL, so it never reaches Jinja, a log or an artifact.
    columns:
      - name: inner_key
        description: Random key of the inner hash.
      - name: outer_key
        description: Random key of the outer hash.
