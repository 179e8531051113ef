"""Recall."""

from apiflask import APIBlueprint

from app.domain.model import Model
from app.memory.recall import Recalled, Search
from app.web.access import permit, services

blueprint = APIBlueprint("search", __name__)


class Found(Model):
    results: list[Recalled]


@blueprint.post("/search")
@blueprint.input(Search, arg_name="body")
@blueprint.output(Found)
def search(body: Search) -> Found:
    """Find memories, each with its verdict and confidence."""
    permit("read", body.namespace)
    return Found(results=services().recall.search(body))
