"""The quality gate: no exam is fitted before its marts have met every expectation."""

import json
from pathlib import Path
from typing import Any

from thetamart.digests import digest
from thetamart.errors import Refusal
from thetamart.steps.step import RecordedRefusal, StepSession
from thetamart.warehouse import ledger
from thetamart.warehouse.verdicts import record_expectations, require_assertions_hold

_NODE = "thetamart__gate"


def gate(session: StepSession, marts: dict[str, str]) -> str:
    require_assertions_hold(session)
    suites = _read_suites(session.build.suite_folders, marts)
    salt = digest(suites)
    if session.build.full_refresh:
        ledger.forget(session, _NODE)
    backlog = ledger.backlog(session, _NODE, salt)
    # Superseded exams have nothing to calibrate. If nothing has, the empty marts are checked, and fail.
    exams, cohorts = (
        set(session.column(f"select distinct exam_key from {marts[name]}")) for name in ("lessons", "subjects")
    )
    work = [
        (suite, own)
        for suite in suites
        for batch in (backlog.batches if suite["meta"]["mart"] == "responses" else [backlog.pending])
        if (own := [key for key in batch if key in (cohorts if _is_of_marks(suite) else exams)])
    ]
    if not exams and not cohorts and not session.build.settings.quarantine:
        work = [(suite, []) for suite in suites if not _is_of_marks(suite)]

    verdicts = []
    if work:
        # Great Expectations takes seconds to import, and a build without changes does not need it.
        from thetamart.warehouse.suites import Validator

        with Validator(session, marts) as validator:
            verdicts = [verdict for suite, batch in work for verdict in validator.check(suite, batch)]
        record_expectations(session, verdicts)

    failed = {verdict.exam_key for verdict in verdicts if not verdict.passed}
    ledger.stamp(session, _NODE, [key for key in backlog.pending if key not in failed], salt)
    if failed:
        names = sorted({verdict.check_name for verdict in verdicts if not verdict.passed})
        raise RecordedRefusal(f"These expectations failed: {', '.join(names)}.")
    return f"{len(verdicts)} expectations met by {len({verdict.exam_key for verdict in verdicts})} exams or cohorts"


def _is_of_marks(suite: dict[str, Any]) -> bool:
    return suite["meta"]["mart"] in ("marks", "subjects")


def _read_suites(folders: list[Path], marts: dict[str, str]) -> list[dict[str, Any]]:
    suites = []
    for folder in folders:
        paths = sorted(folder.glob("*.json"))
        if not paths:
            raise Refusal(f"There is no expectation suite (*.json) in {folder}.")
        for path in paths:
            try:
                suite = json.loads(path.read_bytes())
                is_placed = suite["meta"]["mart"] in marts and suite["name"] and suite["expectations"]
            except (ValueError, KeyError, TypeError):
                is_placed = False
            if not is_placed:
                raise Refusal(
                    f"{path} is not a suite. It must be JSON with a name, expectations, and meta.mart set to "
                    f"one of {', '.join(marts)}."
                )
            suites.append(suite)
    return suites
