"""What `nightproof calibrate` learns from."""

from apiflask import APIBlueprint

from app.domain.model import Model
from app.store import rulings
from app.store.rulings import RuledClaim
from app.web.access import permit, services
from app.web.api.schemas import Paged

blueprint = APIBlueprint("evaluation", __name__)


class Rulings(Model):
    results: list[RuledClaim]


@blueprint.get("/rulings")
@blueprint.input(Paged, location="query", arg_name="query")
@blueprint.output(Rulings)
def index(query: Paged) -> Rulings:
    """List the claims that the user has ruled on, each with its prior and evidence."""
    permit("read", query.namespace)
    page = rulings.page(services().graph, query.namespace, services().parameters, query.limit, query.offset)
    return Rulings(results=page)
