"""Work that was given up, and trying it again."""

from apiflask import APIBlueprint

from app.store import namespaces
from app.sweep import failures
from app.sweep.failures import Failures, Retried
from app.web.access import permit, services
from app.web.api.schemas import Scoped

blueprint = APIBlueprint("failures", __name__)


@blueprint.get("/failures")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Failures)
def index(query: Scoped) -> Failures:
    """The dead-letter list."""
    permit("read", query.namespace)
    return failures.failures(services().graph, query.namespace)


@blueprint.post("/failures/retry")
@blueprint.input(Scoped, arg_name="body")
@blueprint.output(Retried, 202)
def retry(body: Scoped) -> Retried:
    """Queue all that is on the dead-letter list again."""
    permit("write", body.namespace)
    return namespaces.change(services().graph, body.namespace, lambda graph: failures.retry(graph, body.namespace))
