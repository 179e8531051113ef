"""One unit of a sweep's work: gather and judge evidence for some claims, then fuse and reconcile in one transaction."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from app.domain.errors import NightproofError, UnavailableError, described
from app.domain.revisions import Change
from app.domain.sweeps import CheckState, Sweep
from app.domain.testimony import update
from app.memory.reconcile import Reconciler
from app.store import claims, entities, evidence, grounds, namespaces, sweeps
from app.store.claims import Checked
from app.store.graph import Graph, Queries
from app.store.ledger import forget_requests
from app.sweep.gather import Gatherer, Inquiry
from retrievers.cache import Cache

CAUSE = "A sweep weighed the evidence."
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checker:
    graph: Graph
    gatherer: Gatherer
    reconciler: Reconciler
    cache: Cache

    @property
    def sources(self) -> list[str]:
        return [retriever.name for retriever in self.gatherer.outreach.registry.retrievers]

    def allow(self, sweep: Sweep, budget: int) -> None:
        self.gatherer.outreach.session.allow(None if sweep.all else max(budget - sweep.requests, 0))

    def attempt(self, sweep: Sweep, claim_ids: Sequence[str], needs: Sequence[str] = ()) -> None:
        """The attempt is counted first, so that a claim which kills the worker cannot do so for ever.

        An outage of a database says nothing about the claim, and is not counted. `needs` are sources.
        """
        session = self.gatherer.outreach.session
        sent = session.sent
        taken = sweeps.move_checks(self.graph, sweep, "fetching", {id_: {} for id_ in claim_ids}, attempts=1)
        try:
            if lacking := sorted(set(needs) - set(self.sources)):
                raise NightproofError(f"a worker lacks the source {lacking[0]}; give it the service's keys and files")
            if taken:
                self.check(sweep, taken)
        except UnavailableError:
            with suppress(UnavailableError):
                sweeps.move_checks(self.graph, sweep, "pending", {id_: {} for id_ in taken}, attempts=-1)
            raise
        except Exception as error:
            log.exception("A unit of sweep %s failed", sweep.id)
            sweeps.move_checks(self.graph, sweep, "pending", {id_: {"problem": described(error)} for id_ in taken})
        sweeps.note(self.graph, sweep, requests=session.sent - sent)

    def pass_on_notices(self, sweep: Sweep) -> None:
        if llm := self.gatherer.llm:
            sweeps.note(self.graph, sweep, notices=llm.notices())

    def check(self, sweep: Sweep, claim_ids: Sequence[str]) -> None:
        """Running it again on the same evidence changes nothing, so it is safe to retry."""

        def entering(state: CheckState) -> None:
            sweeps.move_checks(self.graph, sweep, state, {id_: {} for id_ in claim_ids})

        namespace = sweep.namespace
        assessed = self.reconciler.beliefs.assess(self.graph, namespace, claim_ids)
        inquiries = [self.gatherer.open(namespace, id_, assessed[id_].basis) for id_ in claim_ids if id_ in assessed]
        for inquiry in inquiries:
            inquiry.written_by = assessed[inquiry.id].grounds.written_by
        self.gatherer.gather(inquiries, entering)
        entering("updating")
        kept = namespaces.change(self.graph, namespace, partial(self._record, sweep, inquiries))
        if forgotten := [inquiry.id for inquiry in inquiries if inquiry.id not in kept]:
            forget_requests(self.graph, self.cache, namespace, forgotten)

    def _record(self, sweep: Sweep, inquiries: Sequence[Inquiry], graph: Queries) -> set[str]:
        """Returns the ids of the claims that were not forgotten meanwhile."""
        namespace, change = sweep.namespace, Change(id=sweep.id, cause=CAUSE, sweep_id=sweep.id)
        held = grounds.load(graph, namespace, [inquiry.id for inquiry in inquiries])
        inquiries = [inquiry for inquiry in inquiries if inquiry.id in held]
        updates = {inquiry.id: update(held[inquiry.id].testimonies, inquiry.judgements) for inquiry in inquiries}
        evidence.withdraw(graph, namespace, [(id_, old) for id_, u in updates.items() for old in u.withdrawn], change)
        evidence.add(graph, namespace, [(id_, new) for id_, u in updates.items() for new in u.added], change)
        evidence.add_invalid(graph, namespace, [(each.id, reply) for each in inquiries for reply in each.invalid])
        linked = {each.id: j.subject_id for each in inquiries for j in each.judgements if j.subject_id}
        entities.link_subjects(graph, namespace, linked)
        checked = [Checked(id=i.id, answered=i.answered, complete=i.complete, excluded=i.excluded) for i in inquiries]
        claims.mark_checked(graph, namespace, checked, change)

        self.reconciler.settle(graph, namespace, change, claim_ids=held)

        settled = claims.get_many(graph, namespace, held)
        outcomes = {
            each.id: {"verdict": settled[each.id].verdict if _was_checked(each) else None, "problem": each.problem}
            for each in inquiries
        }
        sweeps.move_checks(graph, sweep, "completed", outcomes)
        return set(held)


def _was_checked(inquiry: Inquiry) -> bool:
    return inquiry.answered or inquiry.problem is None
