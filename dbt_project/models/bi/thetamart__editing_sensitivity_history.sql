-- One row per published run, cohort and other editing cut: how far the results would move.
with cohorts as (
    {{ thetamart_published_cohorts() }}
)

select
    cohorts.run_id,
    cohorts.cohort,
    cuts.editing_cut,
    cuts.mean_shift,
    cuts.largest_shift,
    cuts.median_rank_move,
    cuts.rank_move_95,
    cuts.largest_rank_move
from cohorts
inner join {{ thetamart_stored('scaling_cuts') }} as cuts on cohorts.scaling_key = cuts.scaling_key
