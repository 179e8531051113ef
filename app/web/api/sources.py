"""The sites, documents, notes and conversations that a namespace's memories and evidence came from."""

from apiflask import APIBlueprint

from app.domain.confidence.families import family_of
from app.domain.limits import Address, Probability
from app.domain.model import Model
from app.domain.sources import SourceKind
from app.memory.edit import trust
from app.memory.forget import Forgotten
from app.memory.ripples import Ripple
from app.store import sources
from app.store.sources import CountedSource
from app.web.access import permit, services
from app.web.api.schemas import Paged, Previewed

blueprint = APIBlueprint("sources", __name__)


class SourceQuery(Paged):
    kind: SourceKind | None = None


class WeighedSource(CountedSource):
    family: str
    reputation: float
    """Its weight in the reputation table, which `reliability` and `trust` replace."""


class Sources(Model):
    results: list[WeighedSource]


class OneSource(Previewed):
    id: Address
    """In the body or query, not the path: an id can hold slashes."""


class Trust(OneSource):
    trust: Probability | None
    """0 is distrust. Null leaves the weight to the reputation table and to learning."""


def weighed(source: CountedSource) -> WeighedSource:
    reputation = services().parameters.reputation.of_source(source.id, source.trusted)
    return WeighedSource(**dict(source), family=family_of(source.id), reputation=reputation)


@blueprint.get("/sources")
@blueprint.input(SourceQuery, location="query", arg_name="query")
@blueprint.output(Sources)
def index(query: SourceQuery) -> Sources:
    """List sources with their weights."""
    permit("read", query.namespace)
    page = sources.page(services().graph, query.namespace, query.kind, query.limit, query.offset)
    return Sources(results=[weighed(source) for source in page])


@blueprint.patch("/sources")
@blueprint.input(Trust, arg_name="body")
@blueprint.output(Ripple)
def set_trust(body: Trust) -> Ripple:
    """Trust or distrust a source, and recompute all that rested on it."""
    author = permit("admin", body.namespace)
    return services().ripple(
        body.namespace,
        lambda graph, reconciler: trust(graph, reconciler, body.namespace, body.id, body.trust, author),
        dry_run=body.dry_run,
        as_previewed=body.as_previewed,
    )


@blueprint.delete("/sources")
@blueprint.input(OneSource, location="query", arg_name="query")
@blueprint.output(Forgotten)
def forget(query: OneSource) -> Forgotten:
    """Forget a source for good, with its passages, evidence and memories."""
    author = permit("admin", query.namespace)
    return services().eraser.source(
        query.namespace, query.id, author, dry_run=query.dry_run, as_previewed=query.as_previewed
    )
