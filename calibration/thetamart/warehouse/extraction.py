"""Fingerprints every exam in the inputs, and copies those that changed.

A cohort of marks is treated as an exam, under a key of its own. Rows that belong to no exam get exam_key 0.
Everything here runs in the caller's snapshot.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from thetamart.digests import digest
from thetamart.errors import Refusal
from thetamart.inputs import INPUTS
from thetamart.warehouse.ledger import among
from thetamart.warehouse.session import Session, plain_errors, quoted
from thetamart.warehouse.sources import Source

# Below this share, the changed rows are set aside once. Above it, reading the input twice is quicker.
_FEW_ENOUGH_TO_STAGE = 0.15
_ANSWER_NUMBER = """hashtextextended(coalesce(chosen_option, ''), hashtextextended(coalesce(answer_status, ''),
    hashtextextended(coalesce(question_id, ''), hashfloat8extended(coalesce(score, 0), (score is null)::int))))"""
_COHORT = "coalesce(t.cohort, 'default')"
_KNOWN_EXAMS = "(select distinct exam_key, exam_id from incoming_exams where exam_key > 0) as known"
_KNOWN_REQUESTS = "(select distinct exam_key, request_id from incoming_requests) as known"
# A duplicated id stops the build. Until then it must not multiply rows.
_REQUEST_KEYS = """(select exam_key, request_id, min(request_key) as request_key
                    from extracted_requests group by exam_key, request_id)"""

# How the rows of each small input find their exam, in an order that lets each use those before it.
_PLACEMENTS = {
    "exams": "select coalesce(exam_key, 0) as exam_key, t.* from {} as t left join exam_keys using (exam_id)",
    "questions": f"""select coalesce(exam_key, 0) as exam_key, t.*
                     from {{}} as t left join {_KNOWN_EXAMS} using (exam_id)""",
    # All rows with one request id go to one exam, where the assertion finds the duplicate.
    "requests": f"""select max(coalesce(exam_key, 0)) over (partition by request_id) as exam_key, t.*
                    from {{}} as t left join {_KNOWN_EXAMS} using (exam_id)""",
    "lesson_scores": f"""select coalesce(exam_key, 0) as exam_key, t.*
                         from {{}} as t left join {_KNOWN_REQUESTS} using (request_id)""",
    "student_groups": """select coalesce(exam_key, 0) as exam_key, t.* from {} as t
                         left join (select distinct exam_key, exam_id, student_id from incoming_requests) as known
                         on t.student_id = known.student_id and coalesce(t.exam_id = known.exam_id, true)""",
    # An exam holds only the lessons that it uses, so a new lesson changes no other exam's fingerprint.
    "lessons": """with recursive t as {}, used as (
                      select exam_key, lesson_id from incoming_questions
                      union select exam_key, lesson_id from incoming_lesson_scores
                      union select exam_key, parent_lesson_id from used join t using (lesson_id)
                  ), unused as (
                      (select lesson_id from t except select lesson_id from used)
                      union select parent_lesson_id from unused join t using (lesson_id)
                  )
                  select coalesce(exam_key, 0) as exam_key, t.*
                  from t left join (table used union select 0, lesson_id from unused) as placed using (lesson_id)""",
    "marks": f"select exam_key, t.* from {{}} as t join exam_keys on {_COHORT} = exam_keys.cohort",
    "subjects": f"""select exam_key, t.* from {{}} as t
                    join (select distinct exam_key, {_COHORT} as cohort from incoming_marks as t) as known
                    on coalesce(t.cohort = known.cohort, true)""",
}

# The integer key that a copy gains, and where it comes from.
_KEYS = {
    "questions": ("question_key", "row_number() over (partition by exam_key order by question_id)", ""),
    "requests": ("request_key", "row_number() over (partition by exam_key order by request_id)", ""),
    "lesson_scores": (
        "request_key",
        "request_key",
        f"left join {_REQUEST_KEYS} as k using (exam_key, request_id)",
    ),
}


@dataclass(frozen=True)
class Survey:
    """What the inputs hold, by exam_key, and how that differs from the last copy."""

    names: dict[int, tuple[str | None, str | None]]  # the exam's id, or the cohort
    fingerprints: dict[int, str]
    raw_rows: dict[int, int]
    changed: list[int]
    outdated: list[int]
    data_hash: str
    quarantined_rows: dict[str, int]  # by exam, of those that the inputs have
    has_sheets: bool  # whether incoming_responses holds them already


def survey_inputs(
    session: Session,
    sources: dict[str, Source],
    salt: Callable[[str | None], str],
    quarantined: Collection[str],
    everything: bool,
) -> Survey:
    """Leaves each small input whole in a table incoming_NAME, until `copy_changes`.

    `salt` stands for all else that an exam's preparation depends on: the code and the settings.
    """
    held = dict(session.rows("select exam_key, fingerprint from extracted_fingerprints"))
    # If all responses will be copied, the scan that fingerprints them makes their sheets too.
    has_sheets = everything and not quarantined
    _stage_small_inputs(session, sources)
    with _reading(sources["responses"]):
        _stage(session, "incoming_responses", _by_request(sources["responses"].query, has_sheets))
    contents, raw_rows = _totals(session, sources)
    names = {key: (exam_id, cohort) for key, exam_id, cohort in session.rows("table exam_keys")} | {0: (None, None)}
    set_aside = {key: names[key][0] for key in contents if names[key][0] in quarantined}
    contents = {key: parts for key, parts in contents.items() if key not in set_aside}
    fingerprints = {key: digest(names[key], parts, salt(names[key][0])) for key, parts in contents.items()}
    unchanged = {key for key in fingerprints if held.get(key) == fingerprints[key] and not everything}
    return Survey(
        names=names,
        fingerprints=fingerprints,
        raw_rows=dict.fromkeys(fingerprints, 0) | raw_rows,
        changed=sorted(fingerprints.keys() - unchanged),
        outdated=sorted(held.keys() - unchanged),
        data_hash=digest(sorted(map(digest, contents.values()))),
        quarantined_rows={exam_id: raw_rows.get(key, 0) for key, exam_id in set_aside.items()},
        has_sheets=has_sheets,
    )


def copy_changes(session: Session, responses: Source, survey: Survey) -> None:
    tables = [f"extracted_{name}" for name in ("fingerprints", "answers", "sheets", *_PLACEMENTS)]
    if len(survey.changed) == len(survey.fingerprints):
        session.execute(f"truncate {', '.join(tables)}")
    elif survey.outdated:
        for table in tables:
            session.execute(f"delete from {table} where {among(survey.outdated)}")
    if survey.changed:
        rows = ((key, *survey.names[key], survey.fingerprints[key], survey.raw_rows[key]) for key in survey.changed)
        session.copy("extracted_fingerprints", ("exam_key", "exam_id", "cohort", "fingerprint", "raw_rows"), rows)
        _copy_small_inputs(session, survey.changed)
        with _reading(responses):
            _copy_responses(session, responses, survey)
    session.execute(f"drop table {', '.join(f'incoming_{name}' for name in [*_PLACEMENTS, 'responses'])}")


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        with plain_errors():
            yield
    except Refusal as refusal:
        typed = [f"{name} ({kind})" for name, kind in INPUTS[source.name].columns.items() if kind != "text"]
        raise Refusal(
            f"Cannot read the input {source.name} at {source.relation}. {refusal}."
            + (f" Its columns that are not text are {', '.join(typed)}." if typed and "invalid" in str(refusal) else "")
        ) from None


def _row_hash(source: Source) -> str:
    """A chain of 64-bit hashes, six times quicker than md5. Their sum does not depend on row order."""
    chain = "0"
    for column in source.columns:
        chain = f"hashtextextended(coalesce({column}::text, ''), {chain})"
    return chain


def _by_request(responses: str, with_sheets: bool) -> str:
    """The offset keeps the hashing below the aggregate, where several cores can do it."""
    numbered = f"select request_id, {_ANSWER_NUMBER} as number from {responses} as t {'offset 0' * with_sheets}"
    return f"""select request_id, count(*) as n, sum(number) as hash {", array_agg(number) as numbers" * with_sheets}
               from ({numbered}) as t group by request_id"""


def _stage_small_inputs(session: Session, sources: dict[str, Source]) -> None:
    with _reading(sources["exams"]):
        session.execute(
            f"""insert into exam_keys (exam_id)
                select exam_id from {sources["exams"].query} as t where exam_id is not null
                except select exam_id collate "C" from exam_keys order by 1"""
        )
    with _reading(sources["marks"]):
        session.execute(
            f"""insert into exam_keys (cohort)
                select {_COHORT} from {sources["marks"].query} as t except select cohort from exam_keys order by 1"""
        )
    for name, placement in _PLACEMENTS.items():
        with _reading(sources[name]):
            _stage(session, f"incoming_{name}", placement.format(sources[name].query))


def _totals(session: Session, sources: dict[str, Source]) -> tuple[dict[int, dict[str, str]], dict[int, int]]:
    """Per exam: the count and hash of its rows in each input, and its number of responses."""
    totals = [
        f"select '{name}', exam_key, count(*), sum({_row_hash(sources[name])}) from incoming_{name} group by 2"
        for name in _PLACEMENTS
    ]
    totals.append(
        f"""select 'responses', coalesce(exam_key, 0), sum(n), sum(hashtextextended(concat(request_id, ' ', hash), 0))
            from incoming_responses left join {_KNOWN_REQUESTS} using (request_id) group by 2"""
    )
    contents: dict[int, dict[str, str]] = defaultdict(dict)
    raw_rows = {}
    for name, exam_key, count, total in session.rows(f"select * from ({' union all '.join(totals)}) as t (a, b, c, d)"):
        contents[exam_key][name] = f"{count} {total} {' '.join(sources[name].columns)}"
        if name == "responses":
            raw_rows[exam_key] = int(count)
    return contents, raw_rows


def _copy_small_inputs(session: Session, changed: list[int]) -> None:
    for name in _PLACEMENTS:
        columns = ", ".join(["exam_key", *INPUTS[name].columns])
        key, value, join = _KEYS.get(name, ("", "", ""))
        session.execute(
            f"""insert into extracted_{name} ({columns}{key and ", " + key})
                select {columns}{key and ", " + value} from incoming_{name} {join} where {among(changed)};
                analyze extracted_{name}"""
        )


def _copy_responses(session: Session, responses: Source, survey: Survey) -> None:
    """As a list of the distinct answers, and a sheet of answer numbers for each request."""
    changed = survey.changed
    share = sum(survey.raw_rows[key] for key in changed) / max(sum(survey.raw_rows.values()), 1)
    answer = "question_id, answer_status, chosen_option, score"
    _stage(session, "incoming_request_exams", "select distinct exam_key, request_id from incoming_requests")
    rows = f"""(
        select coalesce(exam_key, 0) as exam_key, t.*
        from {responses.query} as t left join incoming_request_exams using (request_id)
        where {among(changed)} {"or exam_key is null" if 0 in changed else ""}
    )"""
    if share < _FEW_ENOUGH_TO_STAGE:
        _stage(session, "incoming_rows", f"select * from {rows} as t")
        rows = "incoming_rows"
    _stage(
        session,
        "incoming_answers",
        f"select exam_key, {answer}, count(*) as n_rows from {rows} as t group by exam_key, {answer}",
    )
    sheets = "incoming_responses" if survey.has_sheets else "incoming_sheets"
    if not survey.has_sheets:
        _stage(session, sheets, _by_request(responses.query if share == 1 else rows, with_sheets=True))
    session.execute(
        f"""insert into extracted_sheets
            select coalesce(exam_key, 0), request_key, request_id, numbers
            from {sheets} left join {_REQUEST_KEYS} as keys using (request_id);
            insert into extracted_answers
            select exam_key, {_ANSWER_NUMBER}, question_key, {answer}, n_rows
            from incoming_answers left join (
                select exam_key, question_id, min(question_key) as question_key from extracted_questions group by 1, 2
            ) as questions using (exam_key, question_id);
            analyze extracted_sheets, extracted_answers;
            drop table if exists incoming_request_exams, incoming_rows, incoming_answers, incoming_sheets"""
    )


def _stage(session: Session, name: str, query: str) -> None:
    """Unlike INSERT, CREATE TABLE AS runs its query on several cores. No commit sees these tables."""
    table = quoted(session.target.work_schema, name)
    session.execute(f"create unlogged table {table} as {query}; analyze {table}")
