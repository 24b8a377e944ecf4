"""Fits the seeded samples of the equal-N study and of the sample-size sweep."""

from collections import defaultdict
from collections.abc import Iterator

from thetamart.steps.fits import FitInput, ensure_fits
from thetamart.steps.step import StepSession
from thetamart.study.design import Pool, study_sizes, sweep_sizes
from thetamart.study.sampling import draw
from thetamart.warehouse.marts import Marts, read_lessons
from thetamart.warehouse.runs import Run, current_run
from thetamart.warehouse.session import Session


def study(session: StepSession, marts: Marts) -> str:
    run = current_run(session)
    if run.settings.study_sample_sizes is None and run.settings.study_sweep is None:
        return "no study is set"
    _record_design(session, run)
    count_fits = "select count(*) from fits where run_id = $1"
    n_before = session.value(count_fits, run.run_id)

    missing: dict[int, dict[str, list[tuple[str, int, int]]]] = defaultdict(lambda: defaultdict(list))
    for exam_key, lesson_id, *request in session.rows(
        """select distinct on (pool_fit_id, sample_size, replicate)
               exam_key, lesson_id, pool_fit_id, sample_size, replicate
           from (select *, generate_series(1, n_replicates) as replicate from run_samplings where run_id = $1) as asked
           join extracted_fingerprints using (fingerprint)
           left join samples using (pool_fit_id, seed, sample_size, replicate)
           where samples.fit_id is null""",
        run.run_id,
    ):
        missing[exam_key][lesson_id].append(tuple(request))
    seed, drawn = run.settings.study_seed, []

    def samples() -> Iterator[FitInput]:
        for exam_key, by_lesson in missing.items():
            for lesson in read_lessons(session, marts, exam_key, run.settings):
                if requests := by_lesson.get(lesson.lesson_id):
                    pool_hash = (pool := FitInput.of(lesson, run.settings)).hash()
                    drawn.extend(requests)
                    yield from (pool.sample(draw(len(pool.scores), n, seed, pool_hash, r)) for _, n, r in requests)

    fit_ids = ensure_fits(session, run, samples(), session.workers)
    rows = [(*request, seed, fit_id) for request, fit_id in zip(drawn, fit_ids, strict=True)]
    session.copy("samples", ("pool_fit_id", "sample_size", "replicate", "seed", "fit_id"), rows)
    if missing:
        session.execute("analyze run_samplings, samples, fits, fit_items")
    return f"{session.value(count_fits, run.run_id) - n_before} new fits of samples"


def _record_design(session: Session, run: Run) -> None:
    places = {
        Pool(*row[2:]): row[:2]
        for row in session.rows(
            """select fingerprint, pool_fit_id, lessons.exam_id, lessons.track, lessons.year, attendance, lesson_id,
                      lesson_name, pool_size
               from run_lessons as lessons join exam_versions using (fingerprint)
               where run_id = $1 order by lessons.exam_id, lesson_id""",
            run.run_id,
        )
    }
    settings, pools = run.settings, list(places)
    design = {"study": list(study_sizes(pools, settings).items()), "sweep": sweep_sizes(pools, settings.study_sweep)}
    # A quarantined exam's responses are not read, so it stays in the study only where its samples are stored.
    complete = set(
        session.rows(
            """select pool_fit_id, sample_size from samples
               join run_lessons using (pool_fit_id) join runs on runs.run_id = settings_run_id
               where run_lessons.run_id = $1 and is_quarantined and runs.calibration_key = $2 and seed = $3
               group by 1, 2 having count(distinct replicate) filter (where replicate <= $4) = $4""",
            run.run_id,
            run.calibration_key,
            settings.study_seed,
            settings.study_replicates,
        )
    )
    if not session.value("select 1 from run_samplings where run_id = $1", run.run_id):
        session.copy(
            "run_samplings",
            ("run_id", "purpose", "fingerprint", "pool_fit_id", "lesson_id", "sample_size", "seed", "n_replicates"),
            (
                (
                    run.run_id,
                    purpose,
                    *places[pool],
                    pool.lesson_id,
                    size,
                    settings.study_seed,
                    settings.study_replicates,
                )
                for purpose, sizes in design.items()
                for pool, size in sizes
                if pool.exam_id not in settings.quarantine or (places[pool][1], size) in complete
            ),
        )
