"""The few stored claims that a new one is compared with, however many the namespace holds."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from functools import cached_property

import numpy as np

from app.domain.claims import Claim
from app.domain.memories import Memory
from app.domain.records import ClaimRecord
from app.inference.embedder import Vectors
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Relation
from app.judging.relations.weights import lasting
from app.memory.claim_vectors import ClaimVectors
from app.store import claims, memories, relations
from app.store.graph import Graph

NEAREST = 24
_NEIGHBOURS = 6


@dataclass(frozen=True, eq=False)
class Said:
    """A claim as one memory states it."""

    claim_id: str
    memory_id: str
    version: int
    last_said_at: datetime
    statement: Statement


@dataclass(frozen=True)
class RelatedPair:
    earlier: Said
    later: Said
    relation: Relation
    reason: str
    is_plain: bool = False
    is_edit: bool = False
    """The later is what an edit made of the earlier."""
    is_named: bool = False
    """The later was stored to replace the earlier."""

    @property
    def claim_ids(self) -> tuple[str, str]:
        return self.earlier.claim_id, self.later.claim_id


@dataclass(frozen=True)
class Batch:
    """Memories that wait to be related, with their claims."""

    graph: Graph
    vectors: ClaimVectors
    zone: tzinfo
    namespace: str
    memories: Sequence[Memory]
    claims: Mapping[str, list[ClaimRecord]]

    @cached_property
    def said(self) -> dict[str, list[Said]]:
        """By memory."""
        return self._of(self.memories, self.claims)

    def replaced_by(self, memory: Memory) -> list[list[Said]]:
        """The claims of each memory that it names."""
        if not memory.replaces:
            return []
        named = memories.get_many(self.graph, self.namespace, memory.replaces)
        held = self._of([*named.values()], claims.of_memories(self.graph, self.namespace, named))
        return [[said for said in own if not said.statement.claim.statement] for own in held.values()]

    def candidates(self) -> dict[str, list[tuple[Said, Said]]]:
        """By memory, pairs of a stored claim and a new one.

        Each pair once: a memory meets those that arrived before it, or, after an edit, all that are analysed. A part
        is spoken for by the claim that it came from.
        """
        new = [(m, said) for m in self.memories for said in self.said[m.id] if not said.statement.claim.statement]
        if not new:
            return {}
        self._describe([said for _, said in new])
        similar = self._similar(list({said.claim_id for _, said in new if said.statement.is_comparable}))
        stored = self._stored(set().union(*similar.values()))
        found: dict[str, list[tuple[Said, Said]]] = defaultdict(list)
        for memory, said in new:
            found[memory.id] += [
                (other, said)
                for id_ in similar.get(said.claim_id, ())
                for holder, other in stored.get(id_, ())
                if holder.id != memory.id and (holder.arrival < memory.arrival or holder.analysis == "done")
                if not other.statement.claim.statement
            ]
        return found

    def _describe(self, new: Sequence[Said]) -> None:
        odds = lasting([said.statement.vector for said in new])
        described = {
            said.claim_id: {"attribute_key": said.statement.attribute_key, "lasting": each}
            for said, each in zip(new, odds, strict=True)
        }
        relations.describe(self.graph, self.namespace, described)

    def _of(self, holders: Sequence[Memory], held: Mapping[str, list[ClaimRecord]]) -> dict[str, list[Said]]:
        own = {memory.id: [record for record in held[memory.id] if record.in_force] for memory in holders}
        texts = {record.id: record.claim.text for records in own.values() for record in records}
        entities = {id_: each[0].entity for id_, each in relations.holdings(self.graph, self.namespace, texts).items()}
        vectors = self.vectors(self.namespace, texts)
        return {
            memory.id: [self._read(memory, r.id, r.claim, entities.get(r.id), vectors[r.id]) for r in own[memory.id]]
            for memory in holders
        }

    def _stored(self, claim_ids: Collection[str]) -> dict[str, list[tuple[Memory, Said]]]:
        held = [each for own in relations.holdings(self.graph, self.namespace, claim_ids).values() for each in own]
        holders = memories.get_many(self.graph, self.namespace, {each.memory_id for each in held})
        vectors = self.vectors(self.namespace, {each.claim_id: each.claim.text for each in held})
        stored = defaultdict(list)
        for each in (each for each in held if each.memory_id in holders):
            holder, claim = holders[each.memory_id], each.claim.model_copy(update={"span": each.span})
            said = self._read(holder, each.claim_id, claim, each.entity, vectors[each.claim_id])
            stored[each.claim_id].append((holder, said))
        return stored

    def _read(self, memory: Memory, claim_id: str, claim: Claim, entity: str | None, vector: Vectors) -> Said:
        at, around = memory.at.astimezone(self.zone), (memory.context, memory.origin, memory.is_dated)
        statement = Statement(claim, at, memory.text, memory.speaker, entity, *around, vector)
        return Said(claim_id, memory.id, memory.version, memory.last_said_at, statement)

    def _similar(self, ids: list[str]) -> dict[str, list[str]]:
        """For each claim, others and itself."""
        if not ids:
            return {}
        index, neighbours = self.vectors.index, relations.neighbours(self.graph, self.namespace, ids, _NEIGHBOURS)
        vectors = index.vectors(self.namespace, "Claim", ids)
        found = index.nearest(self.namespace, "Claim", np.array([*vectors.values()]), NEAREST) if vectors else []
        nearest = dict(zip(vectors, map(dict, found), strict=True))
        return {id_: [*dict.fromkeys([id_, *nearest.get(id_, ()), *neighbours.get(id_, ())])] for id_ in ids}
