"""The few stored claims that a new one is compared with, however many the namespace holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import cached_property

import numpy as np

from app.domain.claims import Claim
from app.domain.memories import Memory
from app.domain.records import ClaimRecord
from app.domain.text.terms import folded
from app.judging.relations.attributes import attribute_key
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Relation
from app.store import relations
from app.store.graph import Graph
from app.store.relations import Stated
from app.store.vectors import VectorIndex

_NEAREST = 10
_NEIGHBOURS = 6


@dataclass(frozen=True, eq=False)
class Said:
    """A claim as one memory states it."""

    claim_id: str
    memory_id: str
    version: int
    statement: Statement


@dataclass(frozen=True)
class SimilarPair:
    new: Said
    stored: Said
    similarity: float


@dataclass(frozen=True)
class RelatedPair:
    earlier: Said
    later: Said
    relation: Relation
    reason: str
    is_edit: bool = False
    """The later is what an edit made of the earlier."""

    @property
    def claim_ids(self) -> tuple[str, str]:
        return self.earlier.claim_id, self.later.claim_id


@dataclass(frozen=True)
class Batch:
    """Memories that wait to be related, with their claims."""

    graph: Graph
    index: VectorIndex
    zone: tzinfo
    namespace: str
    memories: Sequence[Memory]
    claims: Mapping[str, list[ClaimRecord]]

    @cached_property
    def said(self) -> dict[str, list[Said]]:
        """By memory."""
        ids = {record.id for memory in self.memories for record in self.claims[memory.id]}
        entities = {id_: held[0].entity for id_, held in relations.holdings(self.graph, self.namespace, ids).items()}

        def read(memory: Memory, record: ClaimRecord) -> Said:
            at = memory.at.astimezone(self.zone)
            statement = Statement(record.claim, at, memory.text, memory.speaker, entities.get(record.id))
            return Said(record.id, memory.id, memory.version, statement)

        return {
            memory.id: [read(memory, record) for record in self.claims[memory.id] if record.in_force]
            for memory in self.memories
        }

    def candidates(self) -> list[SimilarPair]:
        """Each pair once: a memory meets those that arrived before it, or, after an edit, all that are analysed."""
        new = [(m, said) for m in self.memories for said in self.said[m.id] if said.statement.is_comparable]
        keys = {said.claim_id: key for _, said in new if (key := attribute_key(said.statement))}
        relations.set_attribute_keys(self.graph, self.namespace, keys)
        similar = self._similar(list({said.claim_id for _, said in new}))
        held = relations.holdings(self.graph, self.namespace, set().union(*similar.values()))
        stored = {id_: [(each.holder, self._read(each)) for each in holdings] for id_, holdings in held.items()}
        return [
            SimilarPair(said, other, similarity)
            for memory, said in new
            for id_, similarity in similar.get(said.claim_id, {}).items()
            for holder, other in stored.get(id_, ())
            if holder.id != memory.id and (holder.arrival < memory.arrival or holder.analysis == "done")
            if _may_meet(said.statement.claim, other.statement.claim)
        ]

    def _read(self, holding: Stated) -> Said:
        holder, claim = holding.holder, holding.claim.model_copy(update={"span": holding.span})
        statement = Statement(claim, holder.at.astimezone(self.zone), holder.text, holder.speaker, holding.entity)
        return Said(holding.claim_id, holder.id, holder.version, statement)

    def _similar(self, ids: list[str]) -> dict[str, dict[str, float]]:
        """For each claim, others and itself, with their similarity."""
        if not ids:
            return {}
        neighbours = relations.neighbours(self.graph, self.namespace, ids, _NEIGHBOURS)
        vectors = self.index.vectors(self.namespace, "Claim", [*ids, *set().union(*neighbours.values())])
        embedded = [id_ for id_ in ids if id_ in vectors]
        queries = np.array([vectors[id_] for id_ in embedded])
        nearest = self.index.nearest(self.namespace, "Claim", queries, _NEAREST) if embedded else []
        similar = {id_: {id_: 1.0} | dict.fromkeys(neighbours.get(id_, ()), 0.0) for id_ in ids}
        for id_, found in zip(embedded, nearest, strict=True):
            similar[id_] |= {other: float(vectors[id_] @ vectors[other]) for other in similar[id_] if other in vectors}
            similar[id_] |= dict(found)
        return similar


def _may_meet(one: Claim, other: Claim) -> bool:
    """The budget under one title is not that under another. A part is spoken for by the claim that it came from."""
    scopes = [set(map(folded, each.scope)) for each in (one, other)]
    return not (one.statement or other.statement) and (scopes[0] <= scopes[1] or scopes[1] <= scopes[0])
