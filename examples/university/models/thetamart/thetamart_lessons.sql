select
    module_no as lesson_id,
    title as lesson_name
from {{ source('registry', 'module') }}
