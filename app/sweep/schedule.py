"""Queues sweeps: on request, and when the schedule has one due.

APScheduler skips a run that is late, so a sleeping laptop would miss its night. The worker therefore asks often
whether a run has fallen due since the last.
"""

from datetime import datetime, tzinfo

from app.cron import latest_run
from app.domain.identity import digest, new_id, now
from app.domain.sweeps import Sweep
from app.store import namespaces, sweeps
from app.store.graph import Graph, Queries

JOB = "sweep"


def request_sweep(graph: Queries, namespace: str, *, everything: bool = False, note_id: str | None = None) -> Sweep:
    return sweeps.add(graph, Sweep(id=new_id(), namespace=namespace, all=everything, note_id=note_id, created_at=now()))


def queue_due(graph: Graph, cron: str, zone: tzinfo, moment: datetime, job: str = JOB) -> list[Sweep]:
    """One sweep for each namespace, if a run is due."""
    due = latest_run(cron, zone, sweeps.scheduled_until(graph, job, moment), moment)
    if due is None:
        return []
    # The id holds the local time, which comes twice on the night that the clocks go back.
    slot = job, due.replace(tzinfo=None)

    def queue(transaction: Queries) -> list[Sweep]:
        sweeps.set_scheduled_until(transaction, job, moment)
        queued = [
            Sweep(id=digest(slot, namespace)[:16], namespace=namespace, trigger="schedule", created_at=now())
            for namespace in namespaces.names(transaction)
        ]
        return [sweeps.add(transaction, sweep) for sweep in queued]

    return graph.transact(queue)
