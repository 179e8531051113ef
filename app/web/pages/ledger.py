"""The ledger: every request that left the machine."""

from urllib.parse import unquote_plus

from flask import Blueprint, render_template, request

from app.domain.limits import Label
from app.domain.memories import Memory
from app.domain.model import Model
from app.store import surroundings
from app.store.ledger import GraphLedger, LedgerEntry
from app.web.access import services
from app.web.pages import scope
from app.web.pages.forms import given
from app.web.pages.paging import page_of

blueprint = Blueprint("ledger", __name__)


class Wanted(Model):
    source: Label | None = None
    claim_id: Label | None = None


@blueprint.get("/ledger")
def index() -> str:
    graph, namespace, wanted = services().graph, scope.current(), given(Wanted, request.args)
    ledger = GraphLedger(graph)
    page = page_of(lambda limit, offset: ledger.page(namespace, limit=limit, offset=offset, **dict(wanted)).results)
    holders = surroundings.holders(graph, namespace, [id_ for entry in page.rows for id_ in entry.claim_ids])

    def memories_of(entry: LedgerEntry) -> list[Memory]:
        return list({holders[id_].id: holders[id_] for id_ in entry.claim_ids if id_ in holders}.values())

    return render_template(
        "ledger.html",
        page=page,
        narrowed=wanted != Wanted(),
        memories_of=memories_of,
        decoded=unquote_plus,
    )
