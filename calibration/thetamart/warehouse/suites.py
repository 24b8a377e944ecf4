"""Runs Great Expectations suites on the marts, and gives a verdict for each exam and expectation."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, Self

import great_expectations as gx
import psycopg
from great_expectations.data_context.types.base import ProgressBarsConfig
from great_expectations.datasource.fluent.postgres_datasource import PostgresDatasource
from great_expectations.exceptions.exceptions import GreatExpectationsError
from great_expectations.expectations.expectation import (
    ColumnMapExpectation,
    ColumnPairMapExpectation,
    Expectation,
    MulticolumnMapExpectation,
)
from sqlalchemy import Engine, event

from thetamart.errors import Refusal
from thetamart.warehouse.session import Session
from thetamart.warehouse.verdicts import Verdict

_ROW_WISE = (ColumnMapExpectation, ColumnPairMapExpectation, MulticolumnMapExpectation)
_BATCH_QUERY = "select /* batch */ * from"
_COUNTS_WITHOUT_VALUES = {"result_format": "BASIC", "partial_unexpected_count": 0}


class Validator:
    def __init__(self, session: Session, marts: dict[str, str]) -> None:
        self._session, self._marts = session, marts
        context = gx.get_context(mode="ephemeral")
        context.variables.progress_bars = ProgressBarsConfig(globally=False)
        # The address only names the dialect. `creator` connects, so no password enters the configuration.
        source = PostgresDatasource(
            name="warehouse",
            connection_string="postgresql+psycopg://thetamart@unused/",
            kwargs={"creator": lambda: self._connect()},
        )
        self._source = context.data_sources.add_postgres(source)

    def __enter__(self) -> Self:
        event.listen(Engine, "before_cursor_execute", _only_the_columns, retval=True)
        return self

    def __exit__(self, *error: object) -> None:
        event.remove(Engine, "before_cursor_execute", _only_the_columns)
        self._source.get_engine().dispose()
        self._source.get_execution_engine().close()

    def check(self, suite: dict[str, Any], exam_keys: list[int]) -> Iterator[Verdict]:
        """An expectation that every row of a batch meets is met by each exam. Others go exam by exam."""
        try:
            expectations = list(gx.ExpectationSuite(suite["name"], suite["expectations"]).expectations)
        except (GreatExpectationsError, ValueError, TypeError) as error:
            raise Refusal(f"The expectation suite {suite['name']} is not valid: {error}") from None
        mart = suite["meta"]["mart"]

        def verdict(expectation: Expectation, exam_key: int | None, **failure: Any) -> Verdict:
            column = getattr(expectation, "column", None)
            name = (expectation.meta or {}).get("name", expectation.expectation_type + f"({column})" * bool(column))
            configuration = json.dumps(expectation.configuration.to_json_dict())
            look_in = self._marts[mart].partition(".")[2].replace('"', "")
            return Verdict(f"{suite['name']}.{name}", configuration, look_in, exam_key, **failure)

        row_wise = [e for e in expectations if isinstance(e, _ROW_WISE) and getattr(e, "mostly", 1) == 1]
        results = self._validate(mart, _rows_of(exam_keys), row_wise, "BOOLEAN_ONLY")
        met = [expectation for expectation, result in zip(row_wise, results, strict=True) if result.success]
        yield from (verdict(expectation, key) for key in exam_keys for expectation in met)

        unsettled = [expectation for expectation in expectations if expectation not in met]
        exams: Sequence[int | None] = exam_keys or [None]  # with no exam, the empty mart is checked
        for key in exams:
            rows = _rows_of([] if key is None else [key])
            results = self._validate(mart, rows, unsettled, _COUNTS_WITHOUT_VALUES)
            for expectation, result in zip(unsettled, results, strict=True):
                if result.success:
                    yield verdict(expectation, key)
                    continue
                problem = f"not true that {expectation.description}" if expectation.description else "not met"
                if not result.result:
                    problem = "the expectation could not be evaluated: check its column names"
                counts = self._by_lesson(mart, rows, expectation) if expectation in row_wise else {}
                for lesson_id, count in (counts or {None: result.result.get("unexpected_count")}).items():
                    yield verdict(expectation, key, problem=problem, lesson_id=lesson_id, n_failing=count)

    def _connect(self) -> psycopg.Connection[Any]:
        connection = self._session.target.open()
        connection.execute("set default_transaction_read_only = on")
        return connection

    def _validate(self, mart: str, rows: str, expectations: Sequence[Expectation], result_format: Any) -> list[Any]:
        if not expectations:
            return []
        asset = self._source.add_query_asset(mart, f"{_BATCH_QUERY} {self._marts[mart]} where {rows}")
        batch = asset.add_batch_definition_whole_table(mart).get_batch()
        # Results come back in another order, so each expectation carries its position.
        numbered = [e.copy(update={"meta": {"position": n}, "id": None}) for n, e in enumerate(expectations)]
        results = batch.validate(gx.ExpectationSuite(mart, numbered), result_format=result_format).results
        self._source.delete_asset(mart)
        return sorted(results, key=lambda result: result.expectation_config.meta["position"])

    def _by_lesson(self, mart: str, rows: str, expectation: Expectation) -> dict[str | None, int]:
        counts: dict[str | None, int] = {}
        lessons = self._session.rows(f"select lesson_key, lesson_id from {self._marts['lessons']} where {rows}")
        for key, lesson_id in lessons if mart != "join_audit" else ():
            (result,) = self._validate(mart, f"{rows} and lesson_key = {key}", [expectation], _COUNTS_WITHOUT_VALUES)
            if count := result.result.get("unexpected_count"):
                counts[lesson_id] = count
        return counts


def _rows_of(exam_keys: list[int]) -> str:
    return f"exam_key in ({', '.join(map(str, exam_keys))})" if exam_keys else "false"


def _only_the_columns(
    connection: object, cursor: object, statement: str, parameters: object, *rest: object
) -> tuple[str, object]:
    """Great Expectations learns a batch's columns by running its bare query, which would fetch every row."""
    return statement + " limit 1" * statement.startswith(_BATCH_QUERY), parameters
