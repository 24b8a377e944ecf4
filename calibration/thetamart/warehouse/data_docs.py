"""Writes Great Expectations' Data Docs from the stored verdicts, which hold counts and never values."""

from itertools import groupby
from pathlib import Path
from shutil import copytree
from tempfile import TemporaryDirectory
from typing import Any

import great_expectations as gx
from great_expectations.core import (
    ExpectationSuiteValidationResult,
    ExpectationValidationResult,
    RunIdentifier,
)
from great_expectations.data_context.types.resource_identifiers import (
    ExpectationSuiteIdentifier,
    ValidationResultIdentifier,
)
from great_expectations.expectations.expectation_configuration import ExpectationConfiguration
from markupsafe import escape

from thetamart.digests import digest
from thetamart.errors import Refusal
from thetamart.warehouse.session import Session


def write_data_docs(session: Session, folder: Path) -> Path:
    """A page for each suite and exam, with its latest verdicts. Returns the index."""
    verdicts = session.rows(
        """select coalesce(exam_id, 'cohort ' || cohort) as exam_id,
                  split_part(check_name, '.', 1) as suite, expectation, run_id, checked_at,
                  bool_and(passed) as passed, sum(n_failing)::bigint as n_failing
           from (
               select *, max(checked_at) over (partition by exam_id, cohort) as latest
               from verdicts where kind = 'expectation'
           ) as verdicts
           where checked_at = latest group by 1, check_name, expectation, run_id, checked_at
           order by 1, suite, check_name"""
    )
    if not verdicts:
        raise Refusal("No expectation has been checked yet. Build first.")
    context = gx.get_context(mode="ephemeral")
    for (exam_id, suite), own in groupby(verdicts, lambda verdict: verdict[:2]):
        rows = list(own)
        results = [
            ExpectationValidationResult(
                success=row.passed,
                expectation_config=ExpectationConfiguration(**row.expectation),
                result={} if row.passed else {"observed_value": f"{row.n_failing or 'no'} rows"},
            )
            for row in rows
        ]
        n_met = sum(row.passed for row in rows)
        run = RunIdentifier(run_name=f"run {rows[0].run_id}", run_time=rows[0].checked_at)
        validation = ExpectationSuiteValidationResult(
            success=n_met == len(rows),
            results=results,
            suite_name=suite,
            statistics={
                "evaluated_expectations": len(rows),
                "successful_expectations": n_met,
                "unsuccessful_expectations": len(rows) - n_met,
                "success_percent": 100 * n_met / len(rows),
            },
            # Great Expectations writes these names into its pages as they are.
            meta={
                "run_id": run,
                "expectation_suite_name": suite,
                "great_expectations_version": gx.__version__,
                "active_batch_definition": {"data_asset_name": str(escape(exam_id or "no exam")).replace("$", "&#36;")},
            },
        )
        key = ValidationResultIdentifier(ExpectationSuiteIdentifier(suite), run, digest(exam_id)[:8])
        context.validation_results_store.set(key, validation)

    # The site builder deletes pages that it does not know, so it never works in the user's folder.
    with TemporaryDirectory() as scratch:
        backend = {"class_name": "TupleFilesystemStoreBackend", "base_directory": scratch}
        site: Any = {
            "class_name": "SiteBuilder",
            "store_backend": backend,
            "show_how_to_buttons": False,
            "site_index_builder": {"class_name": "DefaultSiteIndexBuilder"},
        }
        context.add_data_docs_site("thetamart", site)
        context.build_data_docs(["thetamart"])
        copytree(scratch, folder, dirs_exist_ok=True)
    return folder / "index.html"
