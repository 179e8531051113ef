"""A memory's explanation, with the names and texts behind its ids."""

from typing import Literal

from app.domain.entities import Entity
from app.domain.memories import Memory
from app.domain.model import Model
from app.memory.beliefs import Beliefs
from app.memory.explain import Explanation, explain
from app.store import memories, surroundings
from app.store.graph import Queries

Relation = Literal["Replaced by", "Disagrees with", "Replaces", "Repeats", "Inferred from", "Basis of"]


class Relative(Model):
    relation: Relation
    memory: Memory


class MemoryView(Explanation):
    kin: tuple[Relative, ...]
    entities: dict[str, list[Entity]]
    """By the id of the claim that mentions them."""
    holders: dict[str, Memory]
    """By the id of another claim that bears on these, its memory."""
    source_names: dict[str, str]


def memory_view(graph: Queries, beliefs: Beliefs, namespace: str, memory_id: str) -> MemoryView:
    explained = explain(graph, beliefs, namespace, memory_id)
    memory, relatives = explained.memory, explained.relatives
    named = (memory.superseded_by, *(claim.superseded_by for claim in explained.claims))
    successors = tuple(dict.fromkeys(filter(None, named)))
    related: dict[Relation, tuple[str, ...]] = {
        "Replaced by": successors,
        "Disagrees with": tuple(id_ for id_ in memory.conflicts if id_ not in successors),
        "Replaces": relatives.supersedes,
        "Repeats": (memory.duplicate_of,) if memory.duplicate_of else (),
        "Inferred from": relatives.premises,
        "Basis of": relatives.inferences,
    }
    found = memories.get_many(graph, namespace, [id_ for ids in related.values() for id_ in ids])
    reasons = [reason for claim in explained.claims for reason in claim.reasons]
    cited = [reason.judgement.evidence.source for reason in reasons if reason.judgement]
    return MemoryView(
        **dict(explained),
        kin=tuple(
            Relative(relation=relation, memory=found[id_])
            for relation, ids in related.items()
            for id_ in ids
            if id_ in found
        ),
        entities=surroundings.mentioned(graph, namespace, [claim.id for claim in explained.claims]),
        holders=surroundings.holders(graph, namespace, [reason.effect.id for reason in reasons if reason.other_claim]),
        source_names=surroundings.source_names(graph, namespace, [*cited, *relatives.sources]),
    )
