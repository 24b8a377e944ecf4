"""One dbt invocation, as our materializations see it: it holds the lock and keeps the ledger."""

import threading
from contextlib import suppress
from typing import NamedTuple

import psycopg

from thetamart.errors import Refusal, some_of
from thetamart.runtime.alerts import send_alert
from thetamart.runtime.guards import PUBLIC_LAYERS, Invocation, Model, check, layer
from thetamart.runtime.worker import Job, Worker
from thetamart.steps.step import BuildFacts
from thetamart.warehouse import grants, ledger, store, verdicts
from thetamart.warehouse.by_exam import TableWriter
from thetamart.warehouse.runs import current_run
from thetamart.warehouse.session import Session, quoted

__all__ = ["Build", "Invocation"]

_OPENS_THE_RUN = ("thetamart__inputs", "thetamart__extract")


class _Open(NamedTuple):
    session: Session  # holds the lock
    facts: BuildFacts
    worker: Worker


class Build:
    """dbt's threads share this object. Its session runs single statements only, which are thread-safe."""

    def __init__(self, invocation: Invocation) -> None:
        self._invocation = invocation
        self._models = {model["unique_id"]: model for model in invocation.models}
        self._tables = TableWriter(invocation.target, invocation.threads)
        self._opening, self._granting = threading.Lock(), threading.Lock()
        self._open: _Open | None = None

    def open(self) -> _Open:
        """Called before the first node. dbt retry hides its selection from hooks, so nodes call it too."""
        with self._opening:
            if self._open is None:
                facts = check(self._invocation)
                session = Session(self._invocation.target)
                try:
                    store.take_lock(session)
                    store.open_store(session)
                    session.commit_without_waiting()
                    grants.check_roles(session, facts.settings)
                except BaseException:
                    session.connection.close()
                    raise
                self._open = _Open(session, facts, Worker.take())
            return self._open

    def start(self, model: Model) -> bool:
        """Admits a SQL model. Returns whether its relation must be created anew."""
        return not store.is_defined(self._admit(model), _relation(model), self._definition(model))

    def finish(self, model: Model) -> None:
        session, facts, _ = self.open()
        if layer(model) in PUBLIC_LAYERS:
            with self._granting:
                grants.grant_view(session, model["schema"], model["alias"], facts.settings)
        store.record_definition(session, _relation(model), self._definition(model))
        ledger.complete(session, model["name"])

    def refresh(self, model: Model, query: str, is_new: bool) -> str:
        """Brings a by-exam table up to date. An exam that fails an assertion is checked in every build."""
        session, name, table = self.open().session, model["name"], _relation(model)
        if is_new or self._invocation.full_refresh or model["config"]["meta"].get("every_run"):
            ledger.forget(session, name)
        of_cohorts = bool(model["config"]["meta"].get("by_cohort"))
        backlog = ledger.backlog(session, name, of_cohorts=of_cohorts)
        ledger.unstamp(session, name, backlog.pending)
        self._tables.replace_exams(table, query, backlog, is_new)

        failed: set[int] = set()
        if layer(model) == "assertions":
            check_name, remedy = name.partition("__")[2], model["config"]["meta"]["remedy"]
            failed = verdicts.record_assertion(session, check_name, table, remedy, backlog.pending, of_cohorts)
        ledger.stamp(session, name, [key for key in backlog.pending if key not in failed])
        self.finish(model)
        n_exams = len(set(backlog.pending) - {0})
        return f"{n_exams} {'cohort' if of_cohorts else 'exam'}{'s' * (n_exams > 1)}" if n_exams else "unchanged"

    def run_step(self, model: Model, code: str) -> str:
        self._admit(model)
        return self.open().worker.run(Job(model["name"], code, self._invocation.target, self.open().facts))

    def conclude(self, failed_nodes: list[str]) -> list[str]:
        """Alerts about failures. Returns what to tell the user: failed checks, then failed deliveries."""
        if self._open is None or not failed_nodes:
            return []
        found = []
        # If extraction failed, the latest verdicts are an earlier run's. If the server is gone, there are none.
        if not set(failed_nodes) & set(_OPENS_THE_RUN):
            with suppress(psycopg.OperationalError):
                found = verdicts.failures(self._open.session)
        explanation = [verdicts.explain(found)] if found else []
        # Other errors can quote a team's own data, so an alert only names their nodes.
        body = explanation[0] if found else f"These nodes failed: {some_of(failed_nodes)}. See dbt's log."
        target = self._invocation.target
        title = f"thetamart: the build of {target.connect['dbname']}.{target.schema} failed"
        return explanation + send_alert(title, body)

    def cancel(self) -> None:
        self._tables.cancel()
        if self._open is not None:
            self._open.worker.stop()

    def close(self) -> None:
        self.cancel()
        self._tables.close()
        if self._open is not None:
            self._open.session.connection.close()

    def _admit(self, model: Model) -> Session:
        """A node starts only on top of parents that completed in the current run, whatever was selected."""
        session, facts, _ = self.open()
        ledger.reopen(session, model["name"])  # also proves that the lock's connection is alive
        if layer(model) in PUBLIC_LAYERS or model["name"] in _OPENS_THE_RUN:
            return session
        if waiting := ledger.incomplete(session, self._ancestors(model) - {"thetamart__inputs"}):
            raise Refusal(
                f"{model['name']} needs {some_of(waiting, 3)} to complete in the current run first. "
                "Run dbt build without leaving them out."
            )
        if current_run(session).settings != facts.settings:
            raise Refusal("The settings differ from those of the current run. Run a whole dbt build.")
        return session

    def _definition(self, model: Model) -> object:
        """A working table takes its columns' types from the models before it, so any change of those remakes it."""
        own = model["compiled_code"], model["description"], [c["description"] for c in model["columns"].values()]
        return own if layer(model) in PUBLIC_LAYERS else (own, self.open().facts.code_hash)

    def _ancestors(self, model: Model) -> set[str]:
        found: dict[str, Model] = {}
        frontier = [model]
        while frontier:
            for parent_id in frontier.pop()["depends_on"]["nodes"]:
                if parent_id in self._models and parent_id not in found:
                    found[parent_id] = self._models[parent_id]
                    frontier.append(found[parent_id])
        return {parent["name"] for parent in found.values()}


def _relation(model: Model) -> str:
    return quoted(model["schema"], model["alias"])
