"""The service's way to mend a note on its own machine."""

import logging
from collections.abc import Collection

from app.domain.access import is_relayed
from app.domain.errors import ConflictError, InvalidInputError, NotFoundError
from app.domain.fixes import Fix
from app.domain.imports import Imported
from app.importers.mending import mend
from app.memory.fixes import fixes, unmended
from app.memory.notes import NoteFollower
from app.memory.reconcile import Reconciler
from app.store.graph import Queries
from app.wiring import Services

log = logging.getLogger(__name__)


def write_fix(wired: Services, namespace: str, memory_id: str, wanted_id: str, author: str) -> Fix:
    """`wanted_id` is the memory whose words were shown, so that nothing else is written."""
    writer = wired.writer

    def write(graph: Queries, reconciler: Reconciler) -> Imported:
        folder, wanted = fix.folder, fix.wanted
        if not wanted or wanted.id != wanted_id:
            raise ConflictError("The correction has changed since it was shown. Nothing was written.")
        try:
            note = mend(folder, fix.written, wanted)
        except InvalidInputError as error:
            raise ConflictError(f"The note was left alone: {error.problem}") from error
        except OSError as error:
            raise ConflictError(f"The note could not be written: {error.strerror}.") from error
        follower = NoteFollower(graph, writer, reconciler, namespace, folder.name if folder else "", author)
        return follower.follow([note], [], again=False)

    for fix in fixes(wired.graph, namespace, [memory_id]):
        wired.change(namespace, write)
        return fix
    raise NotFoundError(f"No correction of the memory {memory_id!r} waits for its note.")


def write_where_set(wired: Services, namespace: str, memory_ids: Collection[str], author: str) -> list[Fix]:
    """After a ruling or an undo, in the folders that are set to it. What fails stays listed as still wrong."""
    written = []
    for fix in unmended(wired.graph, namespace, memory_ids):
        if not (fix.folder and fix.folder.fix and fix.wanted):
            continue
        # An assistant may pass on the user's yes, but puts no words of its own into their notes.
        if fix.wanted.origin == "user" and is_relayed(fix.wanted.author):
            continue
        try:
            written.append(write_fix(wired, namespace, fix.memory_id, fix.wanted.id, author))
        except (ConflictError, NotFoundError):
            log.info("The note of memory %s was not mended", fix.memory_id)
    return written
