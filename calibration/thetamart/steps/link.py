"""Puts the exams of each track and lesson on one scale, or records why they are not."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from thetamart.digests import digest
from thetamart.errors import Refusal, require_known, some_of
from thetamart.irt.matrix import Scores, pattern_order
from thetamart.linking.placing import place_on_bank, place_on_base
from thetamart.settings import Settings
from thetamart.steps.scoring import calibration_scores
from thetamart.steps.step import StepSession
from thetamart.warehouse.bank import bank_entries
from thetamart.warehouse.links import bank_form, exam_form, linked_form, store_link
from thetamart.warehouse.marts import Marts, read_lesson
from thetamart.warehouse.runs import Run, current_run, frozen_lesson, lessons_of_run
from thetamart.warehouse.session import Session


def link(session: StepSession, marts: Marts) -> str:
    run = current_run(session)
    by_lesson = lessons_of_run(session, run.run_id)
    _require_named_exams(run.settings, by_lesson)
    if not session.value("select 1 from run_links where run_id = $1", run.run_id):
        rows = []
        for (track, lesson_id), lessons in by_lesson.items():
            if run.recomputes and (stored := _stored_links(session, run, lessons)) is not None:
                rows += stored
                continue
            series = _Series(session, marts, run, lessons)
            entries = [] if run.recomputes else bank_entries(session, track, lesson_id)
            numbers = dict(series.on_bank(entries) if entries else series.on_base() if len(lessons) > 1 else ())
            rows += [
                (run.run_id, each.fingerprint, lesson_id, _kept(session, each, numbers[each.exam_id]))
                for each in lessons
                if numbers
            ]
        session.copy("run_links", ("run_id", "fingerprint", "lesson_id", "link_number"), rows)
    n_linked, n_refused = session.rows(
        """select count(*) filter (where status = 'linked') as n, count(*) filter (where status != 'linked')
           from run_links join links using (link_number) where run_id = $1 and exam_id is distinct from base_exam_id""",
        run.run_id,
    )[0]
    return f"{n_linked} lessons linked, {n_refused} refused"


def _stored_links(session: Session, run: Run, lessons: list[Any]) -> list[tuple[Any, ...]] | None:
    """A recomputation takes links to a bank as they are, since they rest on the bank as it was. Else None."""
    links = session.rows(
        """select fingerprint, lesson_id, link_number, bank_version is not null or link_id is null as is_on_bank
           from run_links join links using (link_number)
           where run_id = $1 and lesson_id = $2 and fingerprint = any($3)""",
        run.recomputes,
        lessons[0].lesson_id,
        [lesson.fingerprint for lesson in lessons],
    )
    return [(run.run_id, *link[:3]) for link in links] if any(link.is_on_bank for link in links) else None


def _kept(session: Session, lesson: Any, number: int) -> int:
    """A frozen exam keeps the link that it had, unless the base or the bank's scale is now another."""
    if (frozen := frozen_lesson(session, lesson.freeze_id, lesson.lesson_id)) is None:
        return number
    earlier = session.value(
        """select old.link_number from run_links join links as old using (link_number) cross join links as new
           where run_id = $1 and fingerprint = $2 and lesson_id = $3 and new.link_number = $4 and old.status = 'linked'
             and old.base_exam_id is not distinct from new.base_exam_id""",
        frozen.run_id,
        frozen.fingerprint,
        frozen.lesson_id,
        number,
    )
    return int(earlier or number)


class _Series:
    """The exams of one track and lesson, from the earliest."""

    def __init__(self, session: Session, marts: Marts, run: Run, lessons: list[Any]) -> None:
        self._session, self._marts, self._settings = session, marts, run.settings
        self._lessons, self._lesson_id = {lesson.exam_id: lesson for lesson in lessons}, lessons[0].lesson_id
        self._fitted = [lesson for lesson in lessons if lesson.scoring_key]
        self._cuts = run.settings.linking.model_dump(), run.estimator
        self.options = run.settings.fit_options(self._lesson_id)

    def on_base(self) -> Iterator[tuple[str, int]]:
        settings, fitted = self._settings, self._fitted
        named = [name for name in settings.link_base if name in self._lessons]
        base = self._lessons[named[0]] if named else (fitted or list(self._lessons.values()))[0]
        if not base.scoring_key:
            for name in self._lessons:
                yield name, self._unfitted(name, base.exam_id, f"The base {base.exam_id} has no fit in this lesson.")
            return
        position = fitted.index(base)
        fitted = sorted(fitted, key=lambda lesson: abs(self._fitted.index(lesson) - position))
        declared = {
            frozenset(pair): each.design
            for each in settings.link_designs
            for pair in each.pairs
            if self._lesson_id in (each.lessons or [self._lesson_id])
        }
        everything = (
            [(each.exam_id, each.fingerprint, each.fit_id, each.scoring_key) for each in fitted],
            sorted((sorted(pair), design) for pair, design in declared.items()),
            settings.link_method,
            self._cuts,
        )
        ids = {lesson.exam_id: digest(lesson.exam_id, everything) for lesson in fitted}
        if self._stored(ids[base.exam_id]) is None:
            forms = [exam_form(self._session, lesson) for lesson in fitted]
            placements = place_on_base(forms, declared, self, settings.link_method, settings.linking)
            for placement in placements:
                name, path = placement.form.name, placement.path
                store_link(
                    self._session,
                    placement,
                    placements[0].linked,
                    link_id=ids[name],
                    exam_id=name,
                    fit_id=self._lessons[name].fit_id,
                    base_exam_id=base.exam_id,
                    n_shared_persons=self.count_shared(name, path[0].base.name) if path else None,
                )
        for name in self._lessons:
            yield name, self._stored(ids.get(name)) or self._unfitted(name, base.exam_id)

    def on_bank(self, entries: list[Any]) -> Iterator[tuple[str, int]]:
        """An exam keeps its link for as long as its own fit stands, whatever is added to the bank."""
        base_id, version = entries[0].base_exam_id, entries[-1].bank_version
        banked = {(entry.exam_id, entry.fit_id): entry.link_number for entry in entries}
        for name, lesson in self._lessons.items():
            if not lesson.scoring_key:
                yield name, self._unfitted(name, base_id)
                continue
            lasting = digest(name, lesson.fit_id, lesson.content_scope, entries[0].link_number, self._cuts)
            refused = digest(lasting, version)
            number = banked.get((name, lesson.fit_id)) or self._stored(lasting) or self._stored(refused)
            if number is None:
                form, base = exam_form(self._session, lesson), self._lessons.get(base_id)
                placement = place_on_bank(form, bank_form(self._session, lesson, form), self, self._settings.linking)
                base_number = base and banked.get((base_id, base.fit_id))
                number = store_link(
                    self._session,
                    placement,
                    linked_form(self._session, base, base_number) if base_number else None,
                    link_id=lasting if placement.method == "fixed_parameter" and placement.linked else refused,
                    exam_id=name,
                    fit_id=lesson.fit_id,
                    base_exam_id=base_id,
                    bank_version=version,
                )
            yield name, number

    def count_shared(self, exam: str, other: str) -> int:
        query = """select count(*) from scoring_persons as own join scoring_persons as other using (person_key)
                   where own.scoring_key = $1 and other.scoring_key = $2"""
        return int(self._session.value(query, self._lessons[exam].scoring_key, self._lessons[other].scoring_key))

    def responses(self, exam: str, also_in: str | None = None) -> Scores:
        lesson = read_lesson(self._session, self._marts, self._lessons[exam], self._settings).population()
        scores = calibration_scores(lesson, self._settings)
        if also_in:
            query = "select string_agg(uuid_send(person_key), '') from scoring_persons where scoring_key = $1"
            others = np.frombuffer(self._session.value(query, self._lessons[also_in].scoring_key), dtype="V16")
            scores = scores[np.isin(lesson.person_keys, others)]
        return scores[pattern_order(scores)]

    def _stored(self, link_id: str | None) -> int | None:
        number: int | None = self._session.value("select link_number from links where link_id = $1", link_id)
        return number

    def _unfitted(self, name: str, base_id: str | None, explanation: str = "It has no fit in this lesson.") -> int:
        facts = {"exam_id": name, "base_exam_id": base_id, "method": self._settings.link_method}
        facts["explanation"] = f"{explanation} The view fits says why."
        link_id = digest(facts)
        row = self._stored(link_id) or self._session.insert("links", link_id=link_id, status="not_fitted", **facts)[0]
        return int(row)


def _require_named_exams(settings: Settings, by_lesson: dict[tuple[str, str], list[Any]]) -> None:
    series = [(lesson_id, {lesson.exam_id for lesson in lessons}) for (_, lesson_id), lessons in by_lesson.items()]
    require_known("link_base", "current exam", settings.link_base, (name for _, exams in series for name in exams))
    if both := next((named for _, exams in series if len(named := exams & set(settings.link_base)) > 1), None):
        raise Refusal(f"link_base names {some_of(sorted(both))}, which share a track and a lesson. Keep one.")
    for design in settings.link_designs:
        together = {lesson_id for lesson_id, exams in series if exams >= set(design.exams)}
        if not together or not together >= set(design.lessons):
            raise Refusal(
                f"link_designs: the exams {some_of(design.exams)} do not share a track and "
                f"{'the lesson ' + some_of(design.lessons) if design.lessons else 'a lesson'}. Check their ids."
            )
