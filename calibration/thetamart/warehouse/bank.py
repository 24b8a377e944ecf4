"""Changes the item bank. Each change is a new version, and no banked value is ever replaced."""

from collections.abc import Sequence
from typing import Any

from thetamart.errors import Refusal, some_of
from thetamart.linking.forms import Form
from thetamart.linking.placing import Placement
from thetamart.warehouse.links import exam_form, store_link, store_parameters
from thetamart.warehouse.runs import lessons_of_run, published_run
from thetamart.warehouse.session import Session


def bank_run(
    session: Session, run_id: int | None, exam_ids: Sequence[str], lesson_ids: Sequence[str], by: str
) -> list[str]:
    """Banks a published run's exams at their linked values. Returns what happened, in words."""
    run_id = published_run(session, run_id)
    by_lesson = lessons_of_run(session, run_id)
    every = [lesson for lessons in by_lesson.values() for lesson in lessons]
    for kind, named in (("exam", exam_ids), ("lesson", lesson_ids)):
        if unknown := set(named) - {getattr(lesson, f"{kind}_id") for lesson in every}:
            raise Refusal(f"Run {run_id} has no {kind} {some_of(sorted(unknown))}. Nothing was banked.")
    links = {
        (link.exam_id, link.lesson_id): link
        for link in session.rows("select * from run_links join links using (link_number) where run_id = $1", run_id)
    }
    version, entries, skipped = None, [], []
    for (track, lesson_id), lessons in by_lesson.items():
        held = bank_entries(session, track, lesson_id)
        chosen = [
            lesson
            for lesson in lessons
            if lesson.exam_id in (exam_ids or [lesson.exam_id])
            and lesson_id in (lesson_ids or [lesson_id])
            and lesson.exam_id not in {entry.exam_id for entry in held}
        ]
        on_scale = {}
        for lesson in chosen:
            link = links.get((lesson.exam_id, lesson_id))
            if link and link.status == "linked" and (not held or _is_on_bank(link, held)):
                on_scale[lesson] = link.link_number
        if not held and not on_scale and (first := next((each for each in chosen if each.scoring_key), None)):
            on_scale[first] = _as_its_own_base(session, first)
        skipped += [f"{lesson.exam_id} ({lesson_id})" for lesson in chosen if lesson not in on_scale]
        entries += [(track, lesson_id, lesson.content_scope, number) for lesson, number in on_scale.items()]

    notes = [f"Not on the bank's scale, so not banked: {some_of(skipped)}. See the view links."] * bool(skipped)
    if not entries:
        return [f"Run {run_id} has nothing new to bank.", *notes]
    version = _new_version(session, f"run {run_id}", by, entries)
    return [f"Bank version {version} adds {_n_added(session, version):,} questions from run {run_id}.", *notes]


def import_parameters(session: Session, form: Form, track: str, lesson_id: str, scope: str | None, by: str) -> str:
    if bank_entries(session, track, lesson_id):
        raise Refusal(
            f"The lesson {lesson_id} already has a bank, and nothing says that {form.name} is on its scale. "
            "Nothing was imported. To start anew, run thetamart bank clear first."
        )
    link = session.insert("links", method="imported", status="linked", explanation=f"Imported from {form.name}.")
    store_parameters(session, link.link_number, form)
    version = _new_version(session, form.name, by, [(track, lesson_id, scope, link.link_number)])
    return f"Bank version {version} adds {_n_added(session, version):,} questions to lesson {lesson_id}, track {track}."


def clear(session: Session, lesson_id: str, track: str | None, by: str) -> str:
    query = "select distinct track from bank_links where lesson_id = $1 and track = coalesce($2, track)"
    if not (tracks := session.column(query, lesson_id, track)):
        raise Refusal(f"The bank holds nothing for the lesson {lesson_id}. The view item_bank lists what it holds.")
    version = _new_version(session, "cleared", by, [(each, lesson_id, None, None) for each in tracks])
    return f"Bank version {version} holds nothing for the lesson {lesson_id}. Earlier runs keep their links."


def bank_entries(session: Session, track: str, lesson_id: str) -> list[Any]:
    """The first is the one that set the scale."""
    return session.rows(
        """select entries.bank_version, link_number, exam_id, fit_id, base_exam_id
           from bank_links as entries join links using (link_number)
           where track = $1 and lesson_id = $2 order by entry_number""",
        track,
        lesson_id,
    )


def _is_on_bank(link: Any, entries: list[Any]) -> bool:
    return bool(link.bank_version and link.bank_version >= entries[0].bank_version)


def _as_its_own_base(session: Session, lesson: Any) -> int:
    form = exam_form(session, lesson)
    placement = Placement.along(form, [], "fixed_parameter")
    return store_link(session, placement, form, exam_id=form.name, fit_id=lesson.fit_id, base_exam_id=form.name)


def _new_version(session: Session, source: str, by: str, entries: Sequence[tuple[object, ...]]) -> int:
    version = int(session.insert("bank_versions", created_by=by, source=source).bank_version)
    columns = ("bank_version", "track", "lesson_id", "content_scope", "link_number")
    session.copy("bank_entries", columns, ((version, *entry) for entry in entries))
    return version


def _n_added(session: Session, version: int) -> int:
    return int(session.value("select count(*) from bank_items where bank_version = $1", version))
