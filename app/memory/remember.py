"""Storing memories. They are durable, and found by their words, before the caller hears back."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from app.domain.errors import InvalidInputError
from app.domain.identity import digest, new_id, next_arrival, now
from app.domain.memories import Draft, Memory, in_utc
from app.domain.revisions import Change
from app.domain.sources import conversation, named_source
from app.domain.text.dates.in_prose import find_dates
from app.privacy.secrets.masker import Masker
from app.store import contexts, memories, revisions
from app.store.graph import Queries
from app.store.memories import Arrival

_KEPT_AS_GIVEN = {"text", "context", "origin", "speaker", "thread", "link", "model", "metadata", "check", "replaces"}


def fingerprint(memory: Memory, zone: tzinfo) -> str:
    """A repeat has the text, the context and note, the speaker and the resolved time of a memory in force."""
    memory = memory.revealed
    words = " ".join(unicodedata.normalize("NFC", memory.text).split())
    dates = [(date.year, date.month, date.day) for _, date in find_dates(words, memory.at.astimezone(zone))]
    place = filter(None, (memory.context and memory.context.stored, memory.note))
    return digest(words, memory.speaker, dates, memory.expires_at, *place)


@dataclass(frozen=True)
class MemoryWriter:
    priors: Mapping[str, float]
    zone: tzinfo
    masker: Masker

    def remember(
        self, graph: Queries, namespace: str, drafts: Sequence[Draft], author: str
    ) -> list[tuple[Memory, bool]]:
        """Each draft's memory, and whether it is new rather than a repeat. Call it within a transaction."""
        _require_named(graph, namespace, drafts)
        turns = contexts.last_turns(graph, namespace, {draft.thread for draft in drafts if draft.thread})
        arrivals = []
        for draft in drafts:
            arrivals.append(self._arrival(namespace, draft, author, turns.get(draft.thread or "")))
            if draft.thread:
                turns[draft.thread] = arrivals[-1].memory
        stored = memories.add(graph, namespace, arrivals)
        added = [(memory, memory.id == arrival.memory.id) for memory, arrival in zip(stored, arrivals, strict=True)]
        premises = {memory.id: draft.derived_from for (memory, new), draft in zip(added, drafts, strict=True) if new}
        memories.link_premises(graph, namespace, premises)
        for (memory, new), draft in zip(added, drafts, strict=True):
            if not new:
                _name_replaced(graph, memory, draft.replaces)
        for memory in (memory for memory, new in added if new and memory.relayed):
            revisions.record_creation(graph, memory, Change(cause="An assistant stored it.", author=author))
        return added

    def _arrival(self, namespace: str, draft: Draft, author: str, turn: Memory | None) -> Arrival:
        prior = self.priors[draft.origin] if draft.confidence is None else draft.confidence
        created_at = now()
        memory = Memory(
            **draft.model_dump(include=_KEPT_AS_GIVEN),
            id=new_id(),
            namespace=namespace,
            at=in_utc(draft.at, self.zone) if draft.at else created_at,
            expires_at=draft.expires_at and in_utc(draft.expires_at, self.zone),
            created_at=created_at,
            arrival=next_arrival(),
            tags=tuple(dict.fromkeys(draft.tags)),
            author=author,
            prior=prior,
            confidence=prior,
        )
        sources = [named_source(draft.source)] if draft.source else []
        if draft.thread:
            sources.append(conversation(draft.thread))
        return Arrival(
            memory=self.masker.memory(memory, turn), fingerprint=fingerprint(memory, self.zone), sources=tuple(sources)
        )


def _require_named(graph: Queries, namespace: str, drafts: Sequence[Draft]) -> None:
    for field in ("derived_from", "replaces"):
        wanted = {id_ for draft in drafts for id_ in getattr(draft, field)}
        if missing := wanted and wanted - memories.get_many(graph, namespace, wanted).keys():
            raise InvalidInputError(field, f"there is no memory {min(missing)!r} in this namespace")


def _name_replaced(graph: Queries, repeated: Memory, ids: Sequence[str]) -> None:
    if named := [id_ for id_ in ids if id_ not in (repeated.id, *repeated.replaces)]:
        after = repeated.model_copy(update={"replaces": (*repeated.replaces, *named)})
        memories.save(graph, repeated.namespace, [(after, ["replaces"])])
        memories.compare_again(graph, repeated.namespace, [repeated.id])
