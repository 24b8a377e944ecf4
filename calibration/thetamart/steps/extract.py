"""The only node that reads the inputs. It takes one consistent copy of them and opens the run."""

from thetamart.digests import digest
from thetamart.errors import Refusal, some_of
from thetamart.settings import Settings
from thetamart.steps.step import GATE_MODULE, STEP_MODULES, StepSession
from thetamart.warehouse import sources
from thetamart.warehouse.extraction import extract_changes
from thetamart.warehouse.runs import carry_over, open_run
from thetamart.warehouse.session import Session


def extract(session: StepSession, inputs: str) -> str:
    build = session.build
    # On a connection of its own, because the step's first query fixes its snapshot.
    with Session(session.target) as lookout:
        relations = sources.locate(lookout, dict(lookout.rows(f"select * from {inputs}")), build.settings)
        lock = sources.lock_statement(lookout, relations)
    session.execute(lock)

    found = sources.describe(session, relations, build.settings)

    def salt(exam_id: str | None) -> str:
        decisions = [(d.content_id, d.key) for d in build.settings.question_decisions if d.exam_id == exam_id]
        return digest(build.code_hash, build.settings.preparation, sorted(decisions))

    extraction = extract_changes(session, found, salt, build.settings.quarantine, everything=build.full_refresh)
    _require_named_things(session, build.settings)
    run_id = open_run(session, build.invocation_id, build.settings, sources.provenance(found), extraction.data_hash)
    for exam_id, reason in build.settings.quarantine.items():
        if exam_id not in extraction.quarantined_rows:
            raise Refusal(f"The setting quarantine names {exam_id}, which is no exam of the inputs.")
        carry_over(session, run_id, exam_id, reason, extraction.quarantined_rows[exam_id])
    session.import_next = [*STEP_MODULES, *[GATE_MODULE] * bool(extraction.n_changed)]
    return f"run {run_id}: {extraction.n_changed} of {extraction.n_exams} exams changed"


def _require_named_things(session: Session, settings: Settings) -> None:
    """A setting that names something misspelt would otherwise do nothing, unseen."""
    for decision in settings.question_decisions:
        query = "select 1 from extracted_questions where exam_id = $1 and content_id = $2"
        if decision.exam_id not in settings.quarantine and not session.value(
            query, decision.exam_id, decision.content_id
        ):
            raise Refusal(f"question_decisions: the exam {decision.exam_id} has no content {decision.content_id}.")
    if settings.quarantine:
        return  # what the other settings name may lie in an exam that was not read
    for rule in settings.calibration_population:
        values = session.column(
            "select distinct value from extracted_student_groups where attribute = $1", rule.attribute
        )
        if unknown := set(rule.values) - set(values):
            raise Refusal(f"calibration_population: no student has {rule.attribute} = {some_of(sorted(unknown))}.")
    exams = {exam_id for rule in settings.calibration_population for exam_id in rule.exams}
    lessons = set(settings.model) - {"default"} if isinstance(settings.model, dict) else set()
    for setting, named, kind, query in (
        ("calibration_population", exams, "exam", "select exam_id from extracted_exams"),
        (
            "model",
            lessons,
            "main lesson",
            "select distinct lesson_id from extracted_lessons where parent_lesson_id is null",
        ),
        (
            "dif_reference",
            set(settings.review.dif_reference),
            "attribute",
            "select distinct attribute from extracted_student_groups",
        ),
    ):
        if named and (unknown := named - set(session.column(query))):
            raise Refusal(f"The setting {setting} names {some_of(sorted(unknown))}, which is no {kind} of the inputs.")
