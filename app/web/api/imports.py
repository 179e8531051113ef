"""The service's side of `nightproof import`. The client reads the files."""

from collections.abc import Callable

from apiflask import APIBlueprint
from pydantic import Field

from app.domain.imports import Folder, Imported, Note, NoteState
from app.domain.limits import BATCH_ITEMS, Address, Label
from app.domain.memories import Draft
from app.domain.model import Model
from app.memory.imports import import_memories
from app.memory.notes import NoteFollower
from app.memory.reconcile import Reconciler
from app.store import imports, namespaces
from app.store.graph import Queries
from app.web.access import permit, services
from app.web.api.schemas import DryRunnable, Scoped

blueprint = APIBlueprint("imports", __name__)


class Batch(DryRunnable):
    again: bool = False
    """Also take what was imported before and forgotten since."""


class ImportedMemories(Batch):
    memories: list[Draft] = Field(max_length=BATCH_ITEMS)


class ImportedNotes(Batch):
    folder: Address
    notes: list[Note] = Field(max_length=BATCH_ITEMS)
    gone: list[Label] = Field(default=[])
    """The ids of the notes that are no longer there. Their paragraphs keep their memories if they turn up in these."""
    ahead: bool = False
    """Only mark what has left these notes, so that any batch can take it up. They are then sent again."""


class FolderQuery(Scoped):
    folder: Address


class KnownNotes(Model):
    folder: Folder | None
    notes: list[NoteState]


class Ending(DryRunnable):
    folder: Address
    options: Folder | None = None
    """Kept for the next import of this folder."""
    gone: list[Label] = Field(default=[])
    """The ids of the notes that are no longer there."""


def _following(body: ImportedNotes | Ending, work: Callable[[NoteFollower], Imported]) -> Imported:
    author, writer = permit("write", body.namespace), services().writer

    def follow(graph: Queries, reconciler: Reconciler) -> Imported:
        namespaces.ensure(graph, body.namespace)
        return work(NoteFollower(graph, writer, reconciler, body.namespace, body.folder, author))

    return services().change(body.namespace, follow, dry_run=body.dry_run)


@blueprint.post("/imports/memories")
@blueprint.input(ImportedMemories, arg_name="body")
@blueprint.output(Imported)
def memories(body: ImportedMemories) -> Imported:
    """Store the memories that no earlier import has brought."""
    author, writer = permit("write", body.namespace), services().writer
    return services().change(
        body.namespace,
        lambda graph, _: import_memories(graph, writer, body.namespace, body.memories, author, again=body.again),
        dry_run=body.dry_run,
    )


@blueprint.get("/imports/notes")
@blueprint.input(FolderQuery, location="query", arg_name="query")
@blueprint.output(KnownNotes)
def known_notes(query: FolderQuery) -> KnownNotes:
    """What the last import of a folder left: its options, and digests of its notes."""
    permit("read", query.namespace)
    graph = services().graph
    folder = imports.folders(graph, query.namespace).get(query.folder)
    return KnownNotes(folder=folder, notes=imports.notes(graph, query.namespace, query.folder))


@blueprint.post("/imports/notes")
@blueprint.input(ImportedNotes, arg_name="body")
@blueprint.output(Imported)
def notes(body: ImportedNotes) -> Imported:
    """Bring the memories of these notes into line with them."""

    def follow(follower: NoteFollower) -> Imported:
        if not body.ahead:
            return follower.follow(body.notes, body.gone, again=body.again)
        follower.leave(body.notes, body.gone)
        return Imported()

    return _following(body, follow)


@blueprint.post("/imports/finish")
@blueprint.input(Ending, arg_name="body")
@blueprint.output(Imported)
def finish(body: Ending) -> Imported:
    """End a folder's import: retract what no note holds any more, and keep the options."""

    def end(follower: NoteFollower) -> Imported:
        if options := body.options and body.options.model_copy(update={"name": body.folder}):
            known = imports.folders(follower.graph, body.namespace).get(body.folder)
            if (options.watch or options.fix) and options != known:
                permit("admin", None)  # The service would open this path with its own rights.
            imports.save_folder(follower.graph, body.namespace, options)
        return follower.finish(body.gone)

    return _following(body, end)
