"""One unit of a sweep's work: gather and judge evidence for some claims, then fuse and reconcile in one transaction."""

import logging
import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from app.domain.confidence.belief import Verdict
from app.domain.confidence.revising import update
from app.domain.errors import NightproofError, UnavailableError, described
from app.domain.records import ClaimRecord
from app.domain.revisions import Change
from app.domain.sweeps import CheckState, Sweep
from app.memory.reconcile import Reconciler
from app.privacy.waiting import reopen_listed
from app.store import claims, entities, evidence, linked, namespaces, sweeps
from app.store.claims import Checked
from app.store.graph import Graph, Queries
from app.store.ledger import forget_requests
from app.store.privacy import PrivacyStore
from app.sweep.gather import Gatherer
from app.sweep.inquiry import Inquiry, with_parts
from retrievers.deadline import Patience
from retrievers.errors import StoppedError
from retrievers.http.cache import Cache

CAUSE = "A sweep weighed the evidence."
_FOR_NETWORK_S = 30 * 60.0
"""How long a scheduled sweep waits for one. Whoever asks for a sweep is told at once instead."""
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checker:
    graph: Graph
    gatherer: Gatherer
    reconciler: Reconciler
    cache: Cache

    @property
    def sources(self) -> list[str]:
        return [retriever.name for retriever in self.gatherer.retrieval.registry.retrievers]

    def allow(self, sweep: Sweep, budget: int) -> None:
        self.gatherer.retrieval.session.allow(None if sweep.all else max(budget - sweep.requests, 0))

    def attempt(
        self,
        sweep: Sweep,
        claim_ids: Sequence[str],
        needs: Sequence[str] = (),
        end: float = math.inf,
        stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        """The attempt is counted first, so that a claim which kills the worker cannot do so for ever.

        A stop or an outage of a database says nothing about the claim, and is not counted. `needs` are sources, and
        `end` is that of the time budget, on the monotonic clock.
        """
        session = self.gatherer.retrieval.session
        sent = session.sent
        taken = sweeps.move_checks(self.graph, sweep, "fetching", {id_: {} for id_ in claim_ids}, attempts=1)
        try:
            if lacking := sorted(set(needs) - set(self.sources)):
                raise NightproofError(f"a worker lacks the source {lacking[0]}; give it the service's keys and files")
            if taken:
                for_network_s = _FOR_NETWORK_S if sweep.trigger == "schedule" else 0.0
                self.check(sweep, taken, Patience(end=end, for_network_s=for_network_s, stopping=stopping))
        except StoppedError:
            sweeps.move_checks(self.graph, sweep, "pending", {id_: {} for id_ in taken}, attempts=-1)
        except UnavailableError:
            with suppress(UnavailableError):
                sweeps.move_checks(self.graph, sweep, "pending", {id_: {} for id_ in taken}, attempts=-1)
            raise
        except Exception as error:
            log.exception("A unit of sweep %s failed", sweep.id)
            sweeps.move_checks(self.graph, sweep, "pending", {id_: {"problem": described(error)} for id_ in taken})
        sweeps.note(self.graph, sweep, requests=session.sent - sent)

    def ready_names(self, sweep: Sweep) -> None:
        """Take up the claims whose names a list or a snapshot has brought."""
        retrieval = self.gatherer.retrieval
        if retrieval.is_online:
            reopen_listed(PrivacyStore(self.graph), sweep.namespace, retrieval.gate.public)

    def pass_on_notices(self, sweep: Sweep) -> None:
        if sweep.total and self.gatherer.retrieval.is_online:
            sweeps.note(self.graph, sweep, notices=self.gatherer.retrieval.gate.public.notices())
        if llm := self.gatherer.llm:
            sweeps.note(self.graph, sweep, notices=llm.notices())

    def check(self, sweep: Sweep, claim_ids: Sequence[str], patience: Patience) -> None:
        """Running it again on the same evidence changes nothing, so it is safe to retry."""

        def entering(state: CheckState) -> None:
            sweeps.move_checks(self.graph, sweep, state, {id_: {} for id_ in claim_ids})

        namespace = sweep.namespace
        computed = self.reconciler.beliefs.compute(self.graph, namespace, claim_ids)
        inquiries = [self.gatherer.open(namespace, id_, computed[id_].basis) for id_ in claim_ids if id_ in computed]
        only = sweeps.only_sources(self.graph, sweep, claim_ids)
        for inquiry in inquiries:
            inquiry.written_by, inquiry.only = computed[inquiry.id].linked.written_by, only.get(inquiry.id)
        self.gatherer.gather(inquiries, patience, entering)
        entering("updating")
        kept = namespaces.change(self.graph, namespace, partial(self._record, sweep, inquiries))
        if forgotten := [inquiry.id for inquiry in inquiries if inquiry.id not in kept]:
            forget_requests(self.graph, self.cache, namespace, forgotten)

    def _record(self, sweep: Sweep, inquiries: Sequence[Inquiry], graph: Queries) -> set[str]:
        """Returns the ids of the claims that were not forgotten meanwhile."""
        namespace, change = sweep.namespace, Change(id=sweep.id, cause=CAUSE, sweep_id=sweep.id)
        parts = {id_: (each.id, part.basis.claim) for each in inquiries for id_, part in each.parts.items()}
        if parts:
            claims.attach_parts(graph, namespace, parts)
        held = linked.load(graph, namespace, [inquiry.id for inquiry in with_parts(inquiries)])
        entities.mention(graph, namespace, {id_: part for id_, (_, part) in parts.items() if id_ in held})
        inquiries = [inquiry for inquiry in with_parts(inquiries) if inquiry.id in held]
        updates = {
            each.id: update(held[each.id].evidence_links, each.judgements, each.statements_read) for each in inquiries
        }
        evidence.withdraw(graph, namespace, [(id_, old) for id_, u in updates.items() for old in u.withdrawn], change)
        evidence.add(graph, namespace, [(id_, new) for id_, u in updates.items() for new in u.added], change)
        evidence.add_invalid(graph, namespace, [(each.id, reply) for each in inquiries for reply in each.invalid])
        subjects = {each.id: j.subject_id for each in inquiries for j in each.judgements if j.subject_id}
        entities.link_subjects(graph, namespace, subjects)
        checked = [_checked(each, held[each.id].record.missed) for each in inquiries]
        claims.mark_checked(graph, namespace, checked, change)
        if self.gatherer.retrieval.is_online:
            PrivacyStore(graph).mark_waiting(namespace, {each.id: each.held for each in inquiries})

        self.reconciler.reconcile(graph, namespace, change, claim_ids=held)

        settled = claims.get_many(graph, namespace, held)
        outcomes = {each.id: {"verdict": _verdict(each, settled), "problem": each.problem} for each in inquiries}
        sweeps.move_checks(graph, sweep, "completed", outcomes)
        return set(held)


def _verdict(inquiry: Inquiry, settled: Mapping[str, ClaimRecord]) -> Verdict | None:
    """A claim with a false part counts as doubted."""
    if any(settled[id_].verdict == "doubted" for id_ in inquiry.parts if id_ in settled):
        return "doubted"
    return settled[inquiry.id].verdict if inquiry.was_checked else None


def _checked(inquiry: Inquiry, missed_before: Sequence[str]) -> Checked:
    """A claim that the sources have settled waits for no other."""
    unasked = [source for source in missed_before if inquiry.only and source not in inquiry.only]
    missed = () if inquiry.settled else (*inquiry.failures, *unasked)
    return Checked(
        id=inquiry.id, answered=inquiry.answered, complete=not inquiry.only, missed=missed, excluded=inquiry.excluded
    )
