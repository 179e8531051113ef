"""What becomes of a memory once the evidence has spoken: a proposal, a question, or a correction."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo

from app.domain.corrections import Proposal, doubt_review, propose, why_ask
from app.domain.memories import Memory, Origin
from app.domain.reviews import Review
from app.domain.revisions import Change
from app.memory.beliefs import Beliefs
from app.memory.succession import rewrite
from app.privacy.secrets.masker import Masker
from app.store import claims, memories, reviews, revisions
from app.store.graph import Queries
from app.store.revisions import Step

_DISPUTED = ("doubted", "conflicting")


@dataclass(frozen=True)
class Reconciler:
    beliefs: Beliefs
    zone: tzinfo
    masker: Masker

    def reconcile(
        self,
        graph: Queries,
        namespace: str,
        change: Change,
        *,
        claim_ids: Iterable[str] = (),
        memory_ids: Iterable[str] = (),
        fresh: bool = False,
    ) -> list[Step]:
        """`Beliefs.fuse`, and then bring proposals, questions and flags into line with the result."""
        steps = self.beliefs.fuse(graph, namespace, change, claim_ids=claim_ids, memory_ids=memory_ids, fresh=fresh)
        standing = set()
        for memory in (step.after for step in steps if step.after.in_force):
            if memory.verdict in _DISPUTED:
                standing.add(self._challenge(graph, memory, change))
            else:
                revisions.revise(graph, memory, change, "cleared", correction=None)
        _tidy(graph, namespace, {step.after.id for step in steps}, standing, change)
        return steps

    def apply(self, graph: Queries, memory: Memory, text: str, change: Change) -> Memory:
        return self.reword(graph, memory, text, "corrected", change)

    def reword(self, graph: Queries, memory: Memory, text: str, origin: Origin, change: Change) -> Memory:
        worded = self.masker.changed(memory, {"text": text})
        return rewrite(graph, memory, worded, origin, self.beliefs.parameters.priors[origin], self.zone, change)

    def _proposal(self, graph: Queries, memory: Memory) -> Proposal:
        held = claims.of_memories(graph, memory.namespace, [memory.id])[memory.id]
        disputed = [record for record in held if record.verdict in _DISPUTED]
        computed = self.beliefs.compute(graph, memory.namespace, [record.id for record in disputed])
        bases = [(computed[each.id].basis.model_copy(update={"claim": each.claim}), each.verdict) for each in disputed]
        return propose(memory.text, bases, self.beliefs.parameters)

    def _challenge(self, graph: Queries, memory: Memory, change: Change) -> str:
        """Returns the id of the question that now stands."""
        proposal = self._proposal(graph, memory)
        after = memory.model_copy(update={"correction": proposal.correction})
        step = Step(before=memory, after=after, kind="proposed", evidence_ids=proposal.evidence_ids)
        revisions.record(graph, memory.namespace, change, [step])
        reason = why_ask(after, proposal)
        review = doubt_review(after, proposal, reason or "Independent sources agree on the new value.")
        # A question that is known already was answered, or its correction was undone: either way the user decides.
        known = reviews.find(graph, memory.namespace, review.id)
        reviews.ask(graph, memory.namespace, review, change)
        if reason is None and known is None and change.sweep_id and proposal.correction:
            applied = Change(cause="Independent sources agree on the new value.", sweep_id=change.sweep_id)
            reviews.answer(graph, memory.namespace, review.id, "accept", applied)
            self.apply(graph, after, proposal.correction.text, applied)
            self.reconcile(graph, memory.namespace, applied, memory_ids=[memory.id])
        return review.id


def _tidy(graph: Queries, namespace: str, settled: set[str], standing: set[str], change: Change) -> None:
    """Withdraw the questions that have lost their point, and flag just the memories that still have one."""
    asked = reviews.open_about(graph, namespace, settled)
    current = memories.get_many(graph, namespace, settled.union(*(review.memory_ids for review in asked)))

    def is_moot(review: Review) -> bool:
        if review.kind != "conflict" and review.id not in standing:
            return True
        return not all(current[id_].in_force for id_ in review.memory_ids)

    reviews.withdraw(graph, namespace, [review.id for review in asked if is_moot(review)], change)
    waiting = {id_ for review in reviews.open_about(graph, namespace, current) for id_ in review.memory_ids}
    steps = [
        Step(
            before=memory,
            after=memory.model_copy(update={"status": "flagged" if memory.id in waiting else "active"}),
            kind="flagged" if memory.id in waiting else "cleared",
        )
        for memory in current.values()
        if memory.in_force
    ]
    revisions.record(graph, namespace, change, steps)
