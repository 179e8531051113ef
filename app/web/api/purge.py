"""Whether forgotten text awaits a purge, and whether the service is quiet enough for one."""

import time

from apiflask import APIBlueprint

from app.domain.purging import PROBLEM_FILE, Purge
from app.store import erasure, restore, status, sweeps
from app.web.access import permit, services
from app.web.quiet import quiet

blueprint = APIBlueprint("purge", __name__)
_RETRY_S = 6 * 3600


def purge_state() -> Purge:
    graph, settings = services().graph, services().settings
    minutes = settings.purge_quiet_minutes or None
    if (since := erasure.traces_since(graph)) is None:
        return Purge(pending_since=None, quiet_minutes=minutes)
    file = settings.home / PROBLEM_FILE
    problem = file.read_text("utf-8") if file.exists() else None
    rests = problem is not None and time.time() - file.stat().st_mtime < _RETRY_S
    unused = minutes is not None and quiet().seconds() >= 60 * minutes
    waits = rests or not unused
    due = not (waits or status.backlog(graph).total or sweeps.next_unfinished(graph) or restore.unfinished(graph))
    return Purge(pending_since=since, quiet_minutes=minutes, due=due, problem=problem)


@blueprint.get("/purge")
@blueprint.output(Purge)
def get() -> Purge:
    """Whether forgotten text is still in the files. `nightproof up` purges it once this says `due`."""
    permit("read", None)
    return purge_state()
