-- One row. The secret is joined in SQL, so it never reaches Jinja, a log or an artifact.
select
    inner_key,
    outer_key
from {{ thetamart_stored('pseudonym_secret', after='thetamart__extract') }}
