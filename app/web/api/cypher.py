"""Read-only Cypher. A query sees every namespace, so it needs a key that is `admin` in all of them."""

from typing import Self

from apiflask import APIBlueprint
from pydantic import Field, model_validator

from app.domain.errors import InvalidInputError
from app.domain.limits import Label, Metadata, Text
from app.domain.model import Model
from app.store import explore, own_query
from app.store.explore import SavedQuery
from app.store.own_query import Table
from app.web.access import permit, services
from app.web.api.schemas import Scoped

blueprint = APIBlueprint("cypher", __name__)


class CypherRequest(Scoped):
    query: Text | None = None
    """It can use `$namespace`, and is not confined to it."""
    saved: Label | None = None
    """The name of a saved query, in place of `query`."""
    parameters: Metadata = Field(default={})
    limit: int = Field(default=100, ge=1, le=10_000)
    timeout_s: float = Field(default=10, ge=0.1, le=120)

    @model_validator(mode="after")
    def _names_one_query(self) -> Self:
        if (self.query is None) == (self.saved is None):
            raise ValueError("give either `query` or `saved`")
        return self


class SavedQueries(Model):
    results: list[SavedQuery]


@blueprint.post("/cypher")
@blueprint.input(CypherRequest, arg_name="body")
@blueprint.output(Table)
def run(body: CypherRequest) -> Table:
    """Run a query that only reads the graph."""
    permit("admin", None)
    query, parameters = body.query or "", {"namespace": body.namespace} | body.parameters
    if body.saved:
        saved = explore.saved_query(body.saved)
        if unknown := parameters.keys() - saved.inputs.keys():
            raise InvalidInputError("parameters", f"this query takes {', '.join(saved.inputs)}, not {min(unknown)}")
        query, parameters = saved.with_parameters(), saved.inputs | parameters
    return own_query.run(services().graph, query, parameters, body.limit, body.timeout_s)


@blueprint.get("/cypher/saved")
@blueprint.output(SavedQueries)
def saved() -> SavedQueries:
    """List the saved queries, each with its explanation and inputs."""
    permit("admin", None)
    return SavedQueries(results=list(explore.saved_queries()))
