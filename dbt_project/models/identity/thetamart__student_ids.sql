-- One row per student who has been scored: their pseudonym and their real id. For identity_role alone.
select
    person_key,
    student_id
from {{ thetamart_stored('pseudonyms') }}
