"""Runs Great Expectations suites on the marts, and gives a verdict for each exam and expectation."""

from dataclasses import dataclass
from typing import Any, Self

import great_expectations as gx
import psycopg
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.exceptions import GreatExpectationsError
from great_expectations.expectations.expectation import (
    ColumnMapExpectation,
    ColumnPairMapExpectation,
    Expectation,
    MulticolumnMapExpectation,
)

from thetamart.errors import Refusal
from thetamart.warehouse.ledger import among
from thetamart.warehouse.session import TUNING, Session

_ROW_WISE = (ColumnMapExpectation, ColumnPairMapExpectation, MulticolumnMapExpectation)
_COUNTS_WITHOUT_VALUES = {"result_format": "BASIC", "partial_unexpected_count": 0}


@dataclass(frozen=True)
class Verdict:
    check_name: str
    exam_key: int | None
    look_in: str
    passed: bool = True
    lesson_id: str | None = None
    problem: str | None = None
    n_failing: int | None = 0


class Validator:
    def __init__(self, session: Session, marts: dict[str, str]) -> None:
        self.session, self.marts = session, marts
        context = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = ProgressBarsConfig(globally=False)
        # The address is a dummy. `creator` connects, so no password enters the configuration.
        self.source = context.data_sources.add_postgres(
            "warehouse",
            connection_string="postgresql+psycopg://thetamart@localhost/",
            kwargs={"creator": lambda: self._connect()},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.source.get_engine().dispose()
        self.source.get_execution_engine().close()

    def check(self, definition: dict[str, Any], exam_keys: list[int]) -> list[Verdict]:
        """An expectation that every row of a batch meets is met by each exam. Others go exam by exam."""
        try:
            expectations = list(
                gx.ExpectationSuite(definition["name"], definition["expectations"]).expectations
            )
        except (GreatExpectationsError, ValueError, TypeError) as error:
            raise Refusal(f"The expectation suite {definition['name']} is not valid: {error}") from None
        mart = definition["meta"]["mart"]
        look_in = self.marts[mart].partition(".")[2].replace('"', "")
        row_wise = [e for e in expectations if isinstance(e, _ROW_WISE) and getattr(e, "mostly", 1) == 1]
        in_batch = self._validate(mart, among(exam_keys), row_wise, "BOOLEAN_ONLY")
        met = [expectation for expectation, result in zip(row_wise, in_batch, strict=True) if result.success]
        unsettled = [expectation for expectation in expectations if expectation not in met]

        def name(expectation: Expectation) -> str:
            column = getattr(expectation, "column", None)
            default = expectation.expectation_type + (f"({column})" if column else "")
            return f"{definition['name']}.{(expectation.meta or {}).get('name', default)}"

        verdicts = [Verdict(name(expectation), key, look_in) for key in exam_keys for expectation in met]
        for key in exam_keys or [None]:
            rows = "false" if key is None else among([key])
            results = self._validate(mart, rows, unsettled, _COUNTS_WITHOUT_VALUES)
            for expectation, result in zip(unsettled, results, strict=True):
                if result.success:
                    verdicts.append(Verdict(name(expectation), key, look_in))
                    continue
                places = self._by_lesson(mart, rows, expectation) if expectation in row_wise else {}
                for lesson_id, count in (places or {None: result.result.get("unexpected_count")}).items():
                    problem = _problem(expectation, result)
                    verdicts.append(
                        Verdict(name(expectation), key, look_in, False, lesson_id, problem, count)
                    )
        return verdicts

    def store(self, run_id: int, verdicts: list[Verdict]) -> None:
        exams = {
            row[0]: row[1:]
            for row in self.session.rows("select exam_key, exam_id, fingerprint from extracted_fingerprints")
        }
        remedy = "Correct the inputs, or the suite if it asks too much, and build again."
        self.session.copy(
            "verdicts",
            (
                "run_id",
                "kind",
                "exam_id",
                "fingerprint",
                "check_name",
                "lesson_id",
                "passed",
                "problem",
                "n_failing",
                "look_in",
                "remedy",
            ),
            (
                (
                    run_id,
                    "expectation",
                    *exams.get(v.exam_key, (None, None)),
                    v.check_name,
                    v.lesson_id,
                    v.passed,
                    v.problem,
                    v.n_failing,
                    v.look_in,
                    None if v.passed else remedy,
                )
                for v in verdicts
            ),
        )

    def _connect(self) -> psycopg.Connection[Any]:
        connection = self.session.target.open()
        connection.execute(TUNING.replace("set local", "set").replace("true)", "false)"))
        connection.execute("set default_transaction_read_only = on")
        return connection

    def _validate(
        self, mart: str, rows: str, expectations: list[Expectation], result_format: Any
    ) -> list[Any]:
        if not expectations:
            return []
        name = f"{mart} {len(self.source.assets)}"
        query = f"select * from {self.marts[mart]} where {rows}".replace("::integer[]", "")
        batch = self.source.add_query_asset(name, query).add_batch_definition_whole_table(name).get_batch()
        # Results come back in another order, so each expectation carries its position.
        numbered = [e.copy(update={"meta": {"position": n}, "id": None}) for n, e in enumerate(expectations)]
        results = batch.validate(gx.ExpectationSuite(name, numbered), result_format=result_format).results
        self.source.delete_asset(name)
        return sorted(results, key=lambda result: result.expectation_config.meta["position"])

    def _by_lesson(self, mart: str, rows: str, expectation: Expectation) -> dict[str | None, int]:
        if mart == "join_audit":
            return {}
        counts: dict[str | None, int] = {}
        for key, lesson_id in self.session.rows(
            f"select lesson_key, lesson_id from {self.marts['lessons']} where {rows}"
        ):
            (result,) = self._validate(
                mart, f"{rows} and lesson_key = {key}", [expectation], _COUNTS_WITHOUT_VALUES
            )
            if result.result.get("unexpected_count"):
                counts[lesson_id] = result.result["unexpected_count"]
        return counts


def _problem(expectation: Expectation, result: Any) -> str:
    if not result.result:
        return "the expectation could not be evaluated: check its column names"
    return f"not met: {expectation.description or expectation.expectation_type}"
