"""Importing items that do not change, such as the turns of a chat: each is taken once."""

from collections.abc import Sequence

from app.domain.identity import digest
from app.domain.imports import Imported, Receipt
from app.domain.memories import Draft
from app.memory.remember import Scribe
from app.store import imports, memories
from app.store.graph import Queries


def import_memories(
    graph: Queries, scribe: Scribe, namespace: str, drafts: Sequence[Draft], author: str, *, again: bool
) -> Imported:
    """Unlike a plain write, this revives nothing that was superseded or retracted, nor forgotten unless `again`."""
    keyed = {digest(draft.text, draft.speaker, draft.at, draft.thread): draft for draft in drafts}
    known = {receipt.key: receipt.memory_id for receipt in imports.receipts(graph, namespace, "key", keyed)}
    kept = memories.get_many(graph, namespace, known.values())
    forgotten = {key for key, id_ in known.items() if id_ not in kept}
    wanted = [key for key in keyed if key not in known or (again and key in forgotten)]

    stored = scribe.remember(graph, namespace, [keyed[key] for key in wanted], author)
    receipts = (Receipt(id=key, key=key, memory_id=memory.id) for key, (memory, _) in zip(wanted, stored, strict=True))
    imports.save_receipts(graph, namespace, receipts)
    added, left_out = sum(new for _, new in stored), 0 if again else len(forgotten)
    return Imported(added=added, forgotten=left_out, unchanged=len(drafts) - added - left_out)
