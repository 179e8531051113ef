"""When a memory was true, as opposed to when it was recorded."""

from collections.abc import Sequence
from datetime import datetime

from app.domain.errors import NotFoundError
from app.domain.in_force import text_at
from app.domain.memories import Memory
from app.store import claims, memories
from app.store.graph import Queries


def holds_at(memory: Memory, moment: datetime) -> bool:
    """A corrected memory ends as it begins, so it holds at no time."""
    return memory.at <= moment and (memory.valid_to is None or moment < memory.valid_to)


def as_true_at(graph: Queries, namespace: str, found: Sequence[Memory], moment: datetime) -> list[Memory]:
    """Each with the claims that held then."""
    held = claims.of_memories(graph, namespace, [each.id for each in found if each.claims_out or not each.in_force])
    texts = {each.id: text_at(each, held[each.id], moment) for each in found}
    return [m.model_copy(update={"current_text": None if texts[m.id] == m.text else texts[m.id]}) for m in found]


def true_at(graph: Queries, memory: Memory, moment: datetime) -> Memory:
    """The memory itself, or the one before or after it in its line of succession, whichever held then."""
    waiting, seen = [memory], {memory.id}
    while waiting:
        each = waiting.pop(0)
        if holds_at(each, moment) and each.status != "retracted":
            return each
        onward = memories.relatives(graph, each).supersedes if moment < each.at else filter(None, [each.superseded_by])
        unseen = [id_ for id_ in onward if id_ not in seen]
        seen.update(unseen)
        waiting += memories.get_many(graph, memory.namespace, unseen).values()
    raise NotFoundError(
        f"Neither memory {memory.id} nor one that it replaced or was replaced by was true at {moment.isoformat()}. "
        "`known_at` shows how it was recorded at a time."
    )
