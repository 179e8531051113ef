"""Corrections on their way into notes."""

from apiflask import APIBlueprint

from app.domain.fixes import Fix
from app.domain.limits import Label
from app.domain.model import Model
from app.memory.fixes import fixes
from app.web.access import permit, services
from app.web.api.schemas import Scoped
from app.web.mending import write_fix

blueprint = APIBlueprint("fixes", __name__)


class Fixes(Model):
    results: list[Fix]


class Writing(Scoped):
    wanted_id: Label
    """The id of the fix's `wanted`, as it was shown."""


@blueprint.get("/fixes")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Fixes)
def index(query: Scoped) -> Fixes:
    """The lines of notes that lack a correction, and those that have taken one."""
    permit("read", query.namespace)
    return Fixes(results=fixes(services().graph, query.namespace))


@blueprint.post("/fixes/<memory_id>")
@blueprint.input(Writing, arg_name="body")
@blueprint.output(Fix)
def write(memory_id: str, body: Writing) -> Fix:
    """Write the wanted words into a note on the service's machine. That takes the owner's key."""
    return write_fix(services(), body.namespace, memory_id, body.wanted_id, permit("admin", None))
