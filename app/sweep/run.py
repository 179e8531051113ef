"""A sweep from start to end."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from app.domain.errors import NightproofError, NotFoundError, UnavailableError
from app.domain.identity import now
from app.domain.sweeps import Check, Sweep
from app.settings import Settings
from app.store import namespaces, sweeps
from app.store.graph import Queries
from app.sweep.learn import learn
from app.sweep.select import select
from app.sweep.unit import Checker
from retrievers.outbound import Alert

_BATCH = 24
"""Small subgraphs are taken together up to this many claims, as models and endpoints work best in batches."""
_ATTEMPTS = 3
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sweeper:
    checker: Checker
    settings: Settings
    alert: Alert

    def run(self, sweep: Sweep, stopping: Callable[[], bool] = lambda: False) -> Sweep:
        """Start the sweep, or go on where it was interrupted. If `stopping`, it is left `running` for that."""
        graph = self.checker.graph
        try:
            sweep = namespaces.change(graph, sweep.namespace, lambda transaction: self._plan(transaction, sweep))
            if not self._work_through(sweep, stopping):
                return sweep
            learn(graph, self.checker.reconciler, sweep)
            notices = llm.notices() if (llm := self.checker.gatherer.llm) else []
            return sweeps.update(graph, sweep, state="completed", finished_at=now(), notices=notices)
        except (UnavailableError, NotFoundError):
            raise
        except Exception as error:
            log.exception("Sweep %s failed", sweep.id)
            self.alert("A sweep failed", _described(error))
            return sweeps.update(graph, sweep, state="failed", finished_at=now(), error=_described(error))

    def _plan(self, graph: Queries, sweep: Sweep) -> Sweep:
        if sweep.total is not None:
            return sweep
        sources = [retriever.name for retriever in self.checker.gatherer.outreach.registry.retrievers]
        checks = select(graph, sweep.namespace, now(), sources, everything=sweep.all)
        sweeps.add_checks(graph, sweep, checks)
        return sweeps.update(graph, sweep, state="running", started_at=now(), total=len(checks), sources=sources)

    def _work_through(self, sweep: Sweep, stopping: Callable[[], bool]) -> bool:
        graph, session = self.checker.graph, self.checker.gatherer.outreach.session
        end = time.monotonic() + 60 * self.settings.sweep_minutes
        allowed = max(self.settings.sweep_requests - sweep.requests, 0)
        last_request = session.sent + allowed
        session.allow(None if sweep.all else allowed)

        def spent() -> str | None:
            if time.monotonic() > end:
                return "the time budget was spent"
            return (
                "the request budget was spent"
                if self.settings.sweep_requests and session.sent >= last_request
                else None
            )

        try:
            while checks := sweeps.open_checks(graph, sweep):
                for batch in _batches(checks):
                    if stopping():
                        return False
                    if problem := not sweep.all and spent():
                        self._close(sweep, sweeps.open_checks(graph, sweep), problem)
                        break
                    self._attempt(sweep, batch)
        finally:
            session.allow(None)
        return True

    def _attempt(self, sweep: Sweep, batch: Sequence[Check]) -> None:
        """The attempt is counted first, so that a claim which kills the worker cannot do so for ever."""
        graph = self.checker.graph
        if batch[0].attempts >= _ATTEMPTS:
            problem = f"its check failed {_ATTEMPTS} times: {batch[0].problem or 'the worker stopped each time'}"
            sweeps.move_checks(graph, sweep, "failed", {batch[0].claim_id: {"problem": problem}})
            sweeps.add_progress(graph, sweep, 1)
            self.alert("A claim could not be checked", f"Claim {batch[0].claim_id}: {problem}")
            return
        sweeps.move_checks(graph, sweep, "fetching", {c.claim_id: {"attempts": c.attempts + 1} for c in batch})
        try:
            self.checker.check(sweep, [check.claim_id for check in batch])
        except UnavailableError:
            raise
        except Exception as error:
            log.exception("A unit of sweep %s failed", sweep.id)
            sweeps.move_checks(graph, sweep, "pending", {c.claim_id: {"problem": _described(error)} for c in batch})

    def _close(self, sweep: Sweep, checks: Sequence[Check], problem: str) -> None:
        sweeps.move_checks(self.checker.graph, sweep, "completed", {c.claim_id: {"problem": problem} for c in checks})
        sweeps.add_progress(self.checker.graph, sweep, len(checks))


def _batches(checks: Sequence[Check]) -> Iterator[list[Check]]:
    """Whole subgraphs. A check that has been tried before goes alone, so that it takes no other down with it."""
    batch: list[Check] = []
    for _, unit in groupby((check for check in checks if not check.attempts), key=lambda check: check.unit):
        batch += unit
        if len(batch) >= _BATCH:
            yield batch
            batch = []
    if batch:
        yield batch
    yield from ([check] for check in checks if check.attempts)


def _described(error: Exception) -> str:
    """Another library's message may quote a memory."""
    return str(error) if isinstance(error, NightproofError) else f"{type(error).__name__}; the worker's log has more"
