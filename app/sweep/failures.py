"""The dead-letter list: checks that failed three times, and memories that could not be analysed."""

from app.domain.identity import new_id, now
from app.domain.model import Model
from app.domain.sweeps import Check, FailedCheck, Sweep
from app.store import memories, status, sweeps
from app.store.graph import Queries

_LISTED = 1000


class Failures(Model):
    checks: list[FailedCheck]
    """Of claims that no sweep has taken up since."""
    memory_ids: list[str]
    """They have no claims. They are kept, and search finds them."""


class Retried(Model):
    sweep: Sweep | None
    """The sweep that was queued for the failed checks."""
    memories: int


def failures(graph: Queries, namespace: str) -> Failures:
    unanalysed = memories.waiting(graph, "failed", _LISTED, namespace)
    return Failures(checks=sweeps.failed_checks(graph, namespace), memory_ids=[memory.id for memory in unanalysed])


def retry(graph: Queries, namespace: str) -> Retried:
    """Call it within `namespaces.change`."""
    sweep, failed = None, sweeps.failed_checks(graph, namespace)
    if failed:
        sweep = sweeps.add(graph, Sweep(id=new_id(), namespace=namespace, created_at=now(), total=len(failed)))
        checks = [Check(claim_id=each.claim_id, reason="retry", unit=unit) for unit, each in enumerate(failed)]
        sweeps.add_checks(graph, sweep, checks)
    return Retried(sweep=sweep, memories=status.retry_failed(graph, namespace))
