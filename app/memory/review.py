"""The review queue: what the user is asked, and what each ruling does."""

from collections.abc import Sequence
from typing import Self

from pydantic import ConfigDict, model_validator

from app.domain.access import is_relayed
from app.domain.errors import ConflictError, InvalidInputError
from app.domain.evidence import Evidence, Judgement, Stance
from app.domain.identity import now
from app.domain.limits import Label, Text
from app.domain.memories import Memory
from app.domain.model import Model
from app.domain.reviews import Review, Ruling
from app.domain.revisions import Change
from app.memory.beliefs import Beliefs
from app.memory.explain import explain_claims, weightiest
from app.memory.reconcile import Reconciler
from app.memory.succession import supersede
from app.store import claims, evidence, memories, reviews, revisions
from app.store.graph import Queries
from app.store.revisions import Step

_CAUSES: dict[Ruling, str] = {
    "confirm": "The user confirmed it.",
    "accept": "The user accepted the proposal.",
    "correct": "The user corrected it.",
    "ignore": "The user set the question aside.",
}


class Question(Review):
    """A review with all that it takes to answer it."""

    memory: Memory
    other: Memory | None = None
    evidence: tuple[Judgement, ...] = ()
    """Both sides, against before for."""


class Answer(Model):
    model_config = ConfigDict(extra="forbid")

    ruling: Ruling
    """`confirm`: it is right as it stands; in a conflict, both are. `accept`: apply the proposal; without one,
    retract a doubted memory, or let the later of two replace the earlier. `correct`: replace it with `text`.
    `ignore`: change nothing, and do not ask again."""
    text: Text | None = None
    keep: Label | None = None
    """With `accept` in a conflict: the id of the memory that is right, where that is not the later one."""

    @model_validator(mode="after")
    def _text_goes_with_correct(self) -> Self:
        if (self.ruling == "correct") != (self.text is not None):
            raise ValueError("`text` is needed with the ruling `correct`, and with no other")
        return self


class Ruled(Model):
    review: Review
    memory: Memory
    """The memory that now stands for the one in question."""
    change_id: str


def questions(graph: Queries, beliefs: Beliefs, namespace: str, asked: Sequence[Review]) -> list[Question]:
    found = memories.get_many(graph, namespace, [id_ for review in asked for id_ in review.memory_ids])
    explained = explain_claims(graph, beliefs, namespace, [review.memory_id for review in asked])
    return [
        Question(
            **review.model_dump(),
            memory=found[review.memory_id],
            other=found.get(review.other_id or ""),
            evidence=weightiest(explained[review.memory_id]),
        )
        for review in asked
        if review.memory_id in found
    ]


def rule(graph: Queries, reconciler: Reconciler, namespace: str, review_id: str, answer: Answer, author: str) -> Ruled:
    """Call it within `namespaces.change`."""
    review = reviews.get(graph, namespace, review_id)
    if review.state != "open":
        raise ConflictError(f"This question is already {review.state}. Undo that from the memory's history first.")
    if answer.keep and (answer.ruling != "accept" or not review.other_id or answer.keep not in review.memory_ids):
        raise InvalidInputError("keep", "goes with `accept` in a conflict, and names one of its two memories")
    cause = _CAUSES[answer.ruling]
    change = Change(cause=f"{cause[:-1]}, says an assistant." if is_relayed(author) else cause, author=author)
    involved = memories.get_many(graph, namespace, review.memory_ids)
    memory = involved[review.memory_id]
    reviews.answer(graph, namespace, review.id, answer.ruling, change)
    if review.other_id:
        standing = _resolve(graph, reconciler, review, memory, involved[review.other_id], answer, change)
    else:
        standing = _decide(graph, reconciler, review, memory, answer, change)
    reconciler.reconcile(graph, namespace, change, memory_ids=review.memory_ids)
    standing = memories.get(graph, namespace, standing.id)
    if not revisions.find(graph, namespace, "of_change", change.id):
        revisions.record(graph, namespace, change, [Step(before=standing, after=standing, kind="ruled")])
    return Ruled(review=reviews.get(graph, namespace, review.id), memory=standing, change_id=change.id)


def _in_own_words(graph: Queries, reconciler: Reconciler, memory: Memory, text: str, change: Change) -> Memory:
    return reconciler.reword(graph, memory, text, "user", change)


def _decide(
    graph: Queries, reconciler: Reconciler, review: Review, memory: Memory, answer: Answer, change: Change
) -> Memory:
    """Between a memory and its evidence."""
    if answer.ruling == "ignore":
        return memory
    if answer.text in (memory.text, memory.revealed.text):
        raise InvalidInputError("text", "is the memory's own text; to keep that, rule `confirm`")
    _record_ruling(graph, memory, "supports" if answer.ruling == "confirm" else "contradicts", change)
    if answer.ruling == "confirm":
        return memory
    if answer.text:
        return _in_own_words(graph, reconciler, memory, answer.text, change)
    if review.proposal:
        return reconciler.apply(graph, memory, review.proposal, change)
    return revisions.revise(graph, memory, change, "retracted", status="retracted")


def _record_ruling(graph: Queries, memory: Memory, stance: Stance, change: Change) -> None:
    """As evidence on the disputed claims, so that their confidence stays a function of the graph."""
    said = Evidence(quote=change.cause, source=f"user:{change.author}", retriever="review", published_at=now())
    ruling = Judgement(evidence=said, stance=stance, judge="user", score=1.0)
    held = claims.of_memories(graph, memory.namespace, [memory.id])[memory.id]
    disputed = [record.id for record in held if record.verdict in ("doubted", "conflicting")]
    evidence.add(graph, memory.namespace, [(id_, ruling) for id_ in disputed], change)


def _resolve(
    graph: Queries,
    reconciler: Reconciler,
    review: Review,
    earlier: Memory,
    later: Memory,
    answer: Answer,
    change: Change,
) -> Memory:
    """Between two memories."""
    if answer.ruling == "confirm":
        claims.withdraw_contradictions(graph, earlier.namespace, earlier.id, later.id, change)
    if answer.ruling in ("confirm", "ignore"):
        return earlier
    if answer.text:
        standing = _in_own_words(graph, reconciler, later, answer.text, change)
        if standing.id != earlier.id:
            supersede(graph, earlier, standing, change)
        return standing
    if review.proposal and not answer.keep:
        return _in_own_words(graph, reconciler, earlier, review.proposal, change)
    if answer.keep == earlier.id:
        revisions.revise(graph, later, change, "retracted", status="retracted")
        return earlier
    supersede(graph, earlier, later, change)
    return later
