"""Scales every cohort of subject marks that has not been scaled, and ranks its students."""

from typing import Any

from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.scaling.ranking import rank_students
from thetamart.scaling.scaling import CohortScaling
from thetamart.steps.step import StepSession
from thetamart.warehouse import scalings
from thetamart.warehouse.frames import read_frame
from thetamart.warehouse.runs import Run, current_run
from thetamart.warehouse.scalings import Cohort, MarkMarts
from thetamart.warehouse.session import Session


def scale(session: StepSession, marts: MarkMarts) -> str:
    run, n_new = current_run(session), 0
    # A recomputation takes the cohorts and freezes of the run that it repeats.
    places = session.rows(
        """with chosen as (
               select cohort, freeze_id from extracted_fingerprints left join freezes_in_force using (cohort)
               where cohort is not null and $2::bigint is null
               union all select cohort, freeze_id from run_cohorts where run_id = $2
           )
           select exam_key, cohort, fingerprint, freeze_id, scaling_key as frozen_key
           from chosen join extracted_fingerprints using (cohort) left join (
               select freezes.freeze_id, scaling_key
               from freezes join run_cohorts using (run_id, cohort) join rankings using (ranking_key)
           ) as frozen using (freeze_id)
           where cohort not in (select cohort from run_cohorts where run_id = $1)""",
        run.run_id,
        run.recomputes,
    )
    for place in places:
        settings = run.settings.model_dump(mode="json", include={"scaling", "ranking", "min_group_size"})
        ranking_id = digest(place.fingerprint, place.frozen_key, settings, run.estimator)
        key = session.value("select ranking_key from rankings where ranking_id = $1", ranking_id)
        if key is None:
            key, n_new = _rank(session, marts, run, place, ranking_id), n_new + 1
        row = {name: getattr(place, name) for name in ("cohort", "fingerprint", "freeze_id")}
        session.insert("run_cohorts", run_id=run.run_id, ranking_key=key, **row)
    if n_new:
        session.execute("analyze rankings, ranking_marks, ranking_students, scaling_conversions")
    return f"{n_new} of {len(places)} cohorts ranked anew"


def _rank(session: Session, marts: MarkMarts, run: Run, place: Any, ranking_id: str) -> int:
    cohort, key = scalings.read_cohort(session, marts, place.exam_key, place.cohort), place.frozen_key
    if key is None:
        scaling = CohortScaling.of(cohort.marks, run.settings.scaling)
        key = scalings.store_scaling(session, run, ranking_id, scaling, cohort.groups)
    else:
        _require_same_maxima(session, key, place.cohort, cohort)
    # From the stored tables in either case, so that a freeze cannot move a digit.
    table = read_frame(session, "select * from scaling_conversions where scaling_key = $1 order by mark", key)
    error_sd = session.value("select coalesce(instrument_spread ^ -0.5, 0) from scalings where scaling_key = $1", key)
    ranking = rank_students(cohort.marks, table, error_sd, cohort.groups, run.settings.ranking)
    scalings.store_pseudonyms(session, marts, place.exam_key)
    return scalings.store_ranking(session, ranking_id, key, cohort, ranking)


def _require_same_maxima(session: Session, scaling_key: int, name: str, cohort: Cohort) -> None:
    frozen = dict(session.rows("select subject, max_mark from scaling_subjects where scaling_key = $1", scaling_key))
    maxima = zip(cohort.marks.subjects, cohort.marks.max_marks, strict=True)
    if changed := [subject for subject, max_mark in maxima if frozen.get(subject, max_mark) != max_mark]:
        raise Refusal(
            f"The cohort {name} is frozen, and the maximum mark of {some_of(changed)} has changed, so its table no "
            f"longer applies. Restore it, or run thetamart unfreeze --cohort {name}."
        )
