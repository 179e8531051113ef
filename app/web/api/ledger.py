"""The ledger: every request that left the machine."""

from apiflask import APIBlueprint

from app.domain.limits import Label, Moment
from app.domain.memories import in_utc
from app.store.ledger import GraphLedger, LedgerPage
from app.web.access import permit, services
from app.web.api.schemas import Paged

blueprint = APIBlueprint("ledger", __name__)


class LedgerQuery(Paged):
    source: Label | None = None
    claim_id: Label | None = None
    since: Moment | None = None


@blueprint.get("/ledger")
@blueprint.input(LedgerQuery, location="query", arg_name="query")
@blueprint.output(LedgerPage)
def index(query: LedgerQuery) -> LedgerPage:
    """List what was sent to outside sources, the newest first."""
    permit("read", query.namespace)
    return GraphLedger(services().graph).page(
        query.namespace,
        source=query.source,
        claim_id=query.claim_id,
        since=query.since and in_utc(query.since, services().settings.timezone),
        limit=query.limit,
        offset=query.offset,
    )
