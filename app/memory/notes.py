"""Keeping memories in step with the notes that they came from. Call these within `namespaces.change`.

A paragraph that has left its note is only marked at first, since a later batch may bring it in another note.
`finish` then retracts what no note holds any more.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from app.domain.identity import digest
from app.domain.imports import Imported, Note, Receipt, note_id
from app.domain.memories import Draft, Memory
from app.domain.revisions import Change
from app.domain.sources import named_source
from app.domain.terms import terms
from app.memory.edit import Edit, edit
from app.memory.reconcile import Reconciler
from app.memory.remember import Scribe
from app.store import erasure, imports, memories, revisions, sources
from app.store.graph import Queries

_SAME_PARAGRAPH = 0.6
"""The share of words, in order, that an edited paragraph keeps."""
_MOST_COMPARED = 200
_EDITED = "Its note was edited."


@dataclass(frozen=True)
class _Paragraph:
    note: Note
    note_id: str
    key: str
    draft: Draft

    @property
    def id(self) -> str:
        return digest(self.note_id, self.key)

    def receipt(self, memory_id: str) -> Receipt:
        tags = digest(self.draft.tags)
        return Receipt(id=self.id, key=self.key, memory_id=memory_id, note_id=self.note_id, tags=tags)


@dataclass(frozen=True)
class NoteFollower:
    graph: Queries
    scribe: Scribe
    reconciler: Reconciler
    namespace: str
    folder: str
    author: str

    def follow(self, notes: Sequence[Note], *, again: bool) -> Imported:
        graph, namespace = self.graph, self.namespace
        paragraphs = self._paragraphs(notes)
        states = [note.state(self.folder) for note in notes]
        held = imports.receipts(graph, namespace, "note", (state.id for state in states))
        dropped = [receipt for receipt in held if receipt.id not in paragraphs]
        imports.drop(graph, namespace, self.folder, dropped)
        imports.save_notes(graph, namespace, self.folder, states)

        keys = {paragraph.key for paragraph in paragraphs.values()}
        same = imports.receipts(graph, namespace, "key", keys)
        by_id, by_key = {each.id: each for each in same}, {each.key: each for each in same}
        known = memories.get_many(graph, namespace, (each.memory_id for each in same))
        editable = self._editable(receipt for receipt in dropped if receipt.key not in keys)

        counts: Counter[str] = Counter()
        placed: dict[str, str] = {}
        for paragraph in paragraphs.values():
            receipt = by_id.get(paragraph.id) or by_key.get(paragraph.key)
            if receipt and (memory := known.get(receipt.memory_id)):
                counts["edited" if self._update(memory, paragraph, receipt) else "unchanged"] += 1
                placed[paragraph.id] = memory.id
            elif receipt and not again:
                counts["forgotten"] += 1
                placed[paragraph.id] = receipt.memory_id
            elif memory := _take_likest(editable[paragraph.note_id], paragraph.draft):
                self._rewrite(memory, paragraph)
                counts["edited"] += 1
                placed[paragraph.id] = memory.id

        new = [paragraph for paragraph in paragraphs.values() if paragraph.id not in placed]
        stored = self.scribe.remember(graph, namespace, [paragraph.draft for paragraph in new], self.author)
        for paragraph, (memory, is_new) in zip(new, stored, strict=True):
            counts["added" if is_new else "unchanged"] += 1
            placed[paragraph.id] = memory.id
        imports.save_receipts(graph, namespace, (paragraphs[id_].receipt(placed[id_]) for id_ in placed))
        origins = ((id_, name) for id_, each in paragraphs.items() for name in (each.note.name, each.note.url) if name)
        sources.link(graph, namespace, ((placed[id_], named_source(name)) for id_, name in origins))
        return Imported(**counts)

    def finish(self, gone: Iterable[str]) -> Imported:
        """`gone` are the ids of the notes that are no longer there."""
        graph, namespace = self.graph, self.namespace
        deleted = imports.delete_notes(graph, namespace, self.folder, gone)
        imports.drop(graph, namespace, self.folder, imports.receipts(graph, namespace, "note", deleted))
        dropped = imports.take_dropped(graph, namespace, self.folder)
        change, retracted = Change(cause="It is no longer in its note.", author=self.author), []
        for memory in memories.get_many(graph, namespace, (each.memory_id for each in dropped)).values():
            versions = self._versions(memory)
            if holders := imports.receipts(graph, namespace, "memory", (version.id for version in versions)):
                left = {each.note_id for each in dropped} - {each.note_id for each in holders}
                self._release(memory, left, holders)
            elif versions[-1].in_force and "note" in memory.metadata:
                retracted.append(revisions.revise(graph, versions[-1], change, "retracted", status="retracted").id)
        self.reconciler.settle(graph, namespace, change, memory_ids=retracted)
        return Imported(retracted=len(retracted))

    def _paragraphs(self, notes: Sequence[Note]) -> dict[str, _Paragraph]:
        found: dict[str, _Paragraph] = {}
        for note in notes:
            for draft in note.memories:
                key = digest(self.folder, draft.text, draft.speaker, draft.at if note.dated else None)
                paragraph = _Paragraph(note, note_id(self.folder, note.name), key, draft)
                found.setdefault(paragraph.id, paragraph)
        return found

    def _editable(self, dropped: Iterable[Receipt]) -> dict[str | None, list[Memory]]:
        """By note, the memories whose paragraph is gone, and which are nobody else's."""
        notes = {receipt.memory_id: receipt.note_id for receipt in dropped}
        shared = {receipt.memory_id for receipt in imports.receipts(self.graph, self.namespace, "memory", notes)}
        found: dict[str | None, list[Memory]] = defaultdict(list)
        for memory in memories.get_many(self.graph, self.namespace, notes).values():
            if memory.in_force and memory.id not in shared and "note" in memory.metadata:
                found[notes[memory.id]].append(memory)
        return found

    def _versions(self, memory: Memory) -> list[Memory]:
        """The memory and its corrections, which inherit its place in the note."""
        versions = [memory]
        while successor_id := versions[-1].superseded_by:
            successor = memories.get(self.graph, self.namespace, successor_id)
            if successor in versions or (successor.link, successor.at) != (memory.link, memory.at):
                break
            versions.append(successor)
        return versions

    def _update(self, memory: Memory, paragraph: _Paragraph, receipt: Receipt) -> bool:
        """Follows what changed around an unchanged paragraph, and says whether that made a new version."""
        draft, current = paragraph.draft, self._move(memory, paragraph.draft)
        edits = Edit(
            tags=draft.tags if receipt.tags != digest(draft.tags) else None,
            check=False if not draft.check else None,  # A note never undoes what was made private by other means.
        )
        if not current.in_force:
            return False
        return edit(self.graph, self.reconciler, current, edits, self.author, _EDITED).version != current.version

    def _rewrite(self, memory: Memory, paragraph: _Paragraph) -> None:
        draft = paragraph.draft
        tags = list(dict.fromkeys((*draft.tags, *memory.tags)))
        edits = Edit(text=draft.text, at=draft.at, tags=tags, check=draft.check and memory.check)
        edit(self.graph, self.reconciler, self._move(memory, draft), edits, self.author, _EDITED)

    def _move(self, memory: Memory, draft: Draft) -> Memory:
        """Where a paragraph stands is no change to what it says, and leaves no revision. Returns the last version."""
        versions = self._versions(memory)
        moved = memory.link != draft.link or memory.metadata | draft.metadata != memory.metadata
        if moved and "note" in memory.metadata:
            versions = [
                version.model_copy(update={"link": draft.link, "metadata": version.metadata | draft.metadata})
                for version in versions
            ]
            memories.save(self.graph, self.namespace, [(version, ["link", "metadata"]) for version in versions])
        return versions[-1]

    def _release(self, memory: Memory, left: set[str | None], holders: Sequence[Receipt]) -> None:
        """Part a memory from the notes that it has left, where others still hold it."""
        own = memories.relatives(self.graph, memory).sources
        stale = [id_ for id_ in own if note_id(self.folder, id_.removeprefix("note:")) in left]
        sources.unlink(self.graph, self.namespace, memory.id, stale)
        erasure.run(self.graph, self.namespace, "delete_unused_sources", ids=stale)
        if note_id(self.folder, str(memory.metadata.get("note"))) in left:
            imports.outdate_notes(self.graph, self.namespace, (each.note_id for each in holders if each.note_id))


def _take_likest(candidates: list[Memory], draft: Draft) -> Memory | None:
    """Removes and returns the memory of which the draft is an edit, if there is one."""
    words = terms(draft.text)
    likeness = [
        SequenceMatcher(None, terms(memory.text), words).ratio() if memory.speaker == draft.speaker else 0
        for memory in candidates[:_MOST_COMPARED]
    ]
    if max(likeness, default=0) < _SAME_PARAGRAPH:
        return None
    return candidates.pop(likeness.index(max(likeness)))
