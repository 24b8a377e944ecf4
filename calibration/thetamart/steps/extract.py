"""The only node that reads the inputs. It takes one consistent copy of them and opens the run."""

from thetamart.digests import digest
from thetamart.errors import Refusal, require_known, some_of
from thetamart.settings import Settings
from thetamart.steps.imports import GATE_MODULE, STEP_MODULES, import_ahead
from thetamart.steps.step import StepSession
from thetamart.warehouse import sources
from thetamart.warehouse.extraction import Survey, copy_changes, survey_inputs
from thetamart.warehouse.runs import carry_over, open_run
from thetamart.warehouse.session import Session


def extract(session: StepSession, inputs: str) -> str:
    build, settings = session.build, session.build.settings
    # On a connection of its own, because the step's first query fixes its snapshot.
    with Session(session.target) as lookout:
        relations = sources.locate(lookout, dict(lookout.rows(f"select * from {inputs}")), settings)
        lock = sources.lock_statement(lookout, relations)
    session.execute(lock)

    found = sources.describe(session, relations, settings)

    def salt(exam_id: str | None) -> str:
        decisions = [(d.content_id, d.key) for d in settings.question_decisions if d.exam_id == exam_id]
        return digest(build.code_hash, settings.preparation, sorted(decisions))

    everything = build.full_refresh or not session.value("select 1 from extracted_fingerprints limit 1")
    import_ahead(*STEP_MODULES, *[GATE_MODULE] * everything)
    survey = survey_inputs(session, found, salt, settings.quarantine, everything)
    _require_named_things(session, settings)
    if any(survey.changed):
        import_ahead(GATE_MODULE)
    copy_changes(session, found["responses"], survey)
    run_id = open_run(session, build.invocation_id, settings, sources.provenance(found), survey.data_hash)
    for exam_id, reason in settings.quarantine.items():
        carry_over(session, run_id, exam_id, reason, survey.quarantined_rows[exam_id])
    return f"run {run_id}: {_changes(survey)} changed"


def _changes(survey: Survey) -> str:
    exams, cohorts = ({key for key in survey.fingerprints if survey.names[key][at] is not None} for at in (0, 1))
    of_exams = f"{len(exams.intersection(survey.changed))} of {len(exams)} exams"
    of_cohorts = f"{len(cohorts.intersection(survey.changed))} of {len(cohorts)} cohorts"
    return f"{of_exams} and {of_cohorts}" if exams and cohorts else of_cohorts if cohorts else of_exams


def _require_named_things(session: Session, settings: Settings) -> None:
    """Against the whole of the inputs, so that a setting may name what lies in a quarantined exam."""
    for decision in settings.question_decisions:
        query = "select 1 from incoming_questions where exam_id = $1 and content_id = $2"
        if decision.exam_id not in settings.quarantine and not session.value(
            query, decision.exam_id, decision.content_id
        ):
            raise Refusal(f"question_decisions: the exam {decision.exam_id} has no content {decision.content_id}.")
    for rule in settings.calibration_population:
        query = "select distinct value from incoming_student_groups where attribute = $1"
        if unknown := set(rule.values) - set(session.column(query, rule.attribute)):
            raise Refusal(f"calibration_population: no student has {rule.attribute} = {some_of(sorted(unknown))}.")
    queries = {
        "exam": "select exam_id from incoming_exams",
        "main lesson": "select distinct lesson_id from incoming_lessons where parent_lesson_id is null",
        "attribute": "select distinct attribute from incoming_student_groups",
    }
    for setting, kind, named in (
        ("quarantine", "exam", set(settings.quarantine)),
        ("calibration_population", "exam", {name for rule in settings.calibration_population for name in rule.exams}),
        ("model", "main lesson", set(settings.model) - {"default"} if isinstance(settings.model, dict) else set()),
        ("dif_reference", "attribute", set(settings.review.dif_reference)),
    ):
        if named:
            require_known(setting, kind, named, filter(None, session.column(queries[kind])))
