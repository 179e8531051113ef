"""Storing, reading, editing and forgetting memories."""

from typing import Annotated

from apiflask import APIBlueprint
from pydantic import Field

from app.domain.confidence.belief import Verdict
from app.domain.limits import BATCH_ITEMS, Moment
from app.domain.memories import IN_FORCE, Draft, Memory, Origin, Status, in_utc
from app.domain.model import Model
from app.memory.edit import Edit, edit, retract
from app.memory.explain import Explanation, explain
from app.memory.forget import Forgotten
from app.memory.history import as_of
from app.memory.recall.validity import true_at
from app.memory.ripples import Ripple
from app.store import memories
from app.store.memories import Selection
from app.web.access import permit, services
from app.web.api.schemas import CommaSeparated, Previewed, Scoped

blueprint = APIBlueprint("memories", __name__)


class NewMemory(Scoped, Draft):
    pass


class NewMemories(Scoped):
    memories: list[Draft] = Field(max_length=BATCH_ITEMS)


class Stored(Memory):
    repeat: bool
    """The memory was there already, and nothing was added."""


class StoredMemories(Model):
    results: list[Stored]


class MemoryQuery(Scoped):
    as_of: Moment | None = None
    """What was true then: this memory, or the one before or after it in its line of succession."""
    known_at: Moment | None = None
    """Show the memory as it was recorded at this time."""


class MemoryFilter(Scoped, Selection):
    status: Annotated[list[Status], CommaSeparated] = Field(default=list(IN_FORCE))
    verdict: Annotated[list[Verdict] | None, CommaSeparated] = None
    origin: Annotated[list[Origin] | None, CommaSeparated] = None
    limit: int = Field(default=50, ge=1, le=1000)
    cursor: int | None = Field(default=None, ge=0, lt=2**63)
    """The `next_cursor` of the page before."""


class MemoryPage(Model):
    results: list[Memory]
    next_cursor: int | None


class MemoryEdit(Scoped, Edit):
    pass


def _remember(namespace: str, drafts: list[Draft]) -> list[Stored]:
    author, wired = permit("write", namespace), services()
    added = wired.graph.transact(lambda graph: wired.writer.remember(graph, namespace, drafts, author))
    return [Stored(**dict(memory), repeat=not new) for memory, new in added]


@blueprint.post("/memories")
@blueprint.input(NewMemory, arg_name="body")
@blueprint.output(Stored, 201)
def add(body: NewMemory) -> Stored:
    """Store a memory. It is durable before the reply, and analysed after it."""
    return _remember(body.namespace, [body])[0]


@blueprint.post("/memories/batch")
@blueprint.input(NewMemories, arg_name="body")
@blueprint.output(StoredMemories, 201)
def add_batch(body: NewMemories) -> StoredMemories:
    """Store many memories: all of them, or none."""
    return StoredMemories(results=_remember(body.namespace, body.memories))


@blueprint.get("/memories")
@blueprint.input(MemoryFilter, location="query", arg_name="query")
@blueprint.output(MemoryPage)
def index(query: MemoryFilter) -> MemoryPage:
    """List memories, newest first."""
    permit("read", query.namespace)
    zone = services().settings.timezone
    bounds = {"since": query.since and in_utc(query.since, zone), "until": query.until and in_utc(query.until, zone)}
    page = memories.page(services().graph, query.namespace, query.model_copy(update=bounds), query.cursor, query.limit)
    return MemoryPage(results=page, next_cursor=page[-1].arrival if len(page) == query.limit else None)


@blueprint.get("/memories/<memory_id>")
@blueprint.input(MemoryQuery, location="query", arg_name="query")
@blueprint.output(Memory)
def get(memory_id: str, query: MemoryQuery) -> Memory:
    """Read a memory. This is the one reply that shows its secrets."""
    permit("read", query.namespace)
    graph, zone = services().graph, services().settings.timezone
    memory = memories.get(graph, query.namespace, memory_id)
    if query.as_of:
        memory = true_at(graph, memory, in_utc(query.as_of, zone))
    return (as_of(graph, memory, in_utc(query.known_at, zone)) if query.known_at else memory).revealed


@blueprint.get("/memories/<memory_id>/explain")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Explanation)
def explanation(memory_id: str, query: Scoped) -> Explanation:
    """A memory's claims, their evidence, and each piece's effect on the confidence."""
    permit("read", query.namespace)
    return explain(services().graph, services().beliefs, query.namespace, memory_id)


@blueprint.patch("/memories/<memory_id>")
@blueprint.input(MemoryEdit, arg_name="body")
@blueprint.output(Memory)
def update(memory_id: str, body: MemoryEdit) -> Memory:
    """Edit a memory. The id stays, and the old version goes into its history."""
    author = permit("write", body.namespace)
    edits = Edit(**body.model_dump(exclude_unset=True, exclude={"namespace"}))
    return services().change(
        body.namespace,
        lambda graph, reconciler: edit(
            graph, reconciler, memories.get(graph, body.namespace, memory_id), edits, author
        ),
    )


@blueprint.post("/memories/<memory_id>/retract")
@blueprint.input(Previewed, arg_name="body")
@blueprint.output(Ripple)
def retraction(memory_id: str, body: Previewed) -> Ripple:
    """Take a memory out of force, and recompute what rested on it. This can be undone."""
    author = permit("write", body.namespace)
    return services().ripple(
        body.namespace,
        lambda graph, reconciler: retract(graph, reconciler, memories.get(graph, body.namespace, memory_id), author),
        dry_run=body.dry_run,
        as_previewed=body.as_previewed,
    )


@blueprint.delete("/memories/<memory_id>")
@blueprint.input(Previewed, location="query", arg_name="query")
@blueprint.output(Forgotten)
def forget(memory_id: str, query: Previewed) -> Forgotten:
    """Forget a memory for good."""
    author = permit("write", query.namespace)
    return services().eraser.memory(
        query.namespace, memory_id, author, dry_run=query.dry_run, as_previewed=query.as_previewed
    )
