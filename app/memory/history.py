"""A memory's revisions, and how it stood at a time."""

import re
from datetime import datetime
from difflib import SequenceMatcher
from typing import Literal

from app.domain.errors import NotFoundError
from app.domain.evidence import Evidence
from app.domain.memories import Memory
from app.domain.model import Model
from app.domain.revisions import Revision
from app.domain.text.terms import HAN
from app.store import evidence, revisions
from app.store.graph import Queries

_WORDS = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\s+|.")


class Piece(Model):
    state: Literal["kept", "removed", "added"]
    text: str


class Entry(Revision):
    evidence: tuple[Evidence, ...] = ()
    diff: tuple[Piece, ...] = ()
    """Word by word, where the text was edited, or a correction proposed."""


def diff(before: str, after: str) -> tuple[Piece, ...]:
    old, new = _WORDS.findall(before), _WORDS.findall(after)
    pieces = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes():
        pieces.append(Piece(state="kept" if tag == "equal" else "removed", text="".join(old[old_start:old_end])))
        pieces.append(Piece(state="added", text="" if tag == "equal" else "".join(new[new_start:new_end])))
    return tuple(piece for piece in pieces if piece.text)


def history(graph: Queries, memory: Memory) -> list[Entry]:
    """Oldest first."""
    found = revisions.find(graph, memory.namespace, "of_memory", memory.id)
    cited = evidence.get_many(graph, memory.namespace, {id_ for each in found for id_ in each.evidence_ids})
    text = next((each.before["text"] for each in found if "text" in each.before), memory.text)
    entries = []
    for each in found:
        written = each.after.get("text") or (each.after.get("correction") or {}).get("text")
        pieces = diff(text, written) if written else ()
        quotes = tuple(cited[id_] for id_ in each.evidence_ids if id_ in cited)
        entries.append(Entry(**each.model_dump(), evidence=quotes, diff=pieces))
        text = each.after.get("text", text)
    return entries


def as_of(graph: Queries, memory: Memory, moment: datetime) -> Memory:
    """The memory as it was recorded then."""
    if moment < memory.created_at:
        raise NotFoundError(f"Memory {memory.id} was not stored until {memory.created_at.isoformat()}.")
    present = memory
    for revision in reversed(revisions.find(graph, memory.namespace, "of_memory", memory.id)):
        if revision.created_at > moment and revision.kind != "created":
            memory = revision.undo(memory)
    if (memory.status, memory.claims_out, memory.text) == (present.status, present.claims_out, present.text):
        return memory
    return memory.model_copy(update={"current_text": None, "conflicts": ()})  # These are kept only as they are now.
