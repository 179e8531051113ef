"""Recall."""

from apiflask import APIBlueprint

from app.memory.recall.context import Block, ContextRequest, build_context
from app.memory.recall.profile import ProfileRequest, build_profile
from app.memory.recall.request import Found, Search
from app.web.access import permit, services

blueprint = APIBlueprint("search", __name__)


@blueprint.post("/search")
@blueprint.input(Search, arg_name="body")
@blueprint.output(Found)
def search(body: Search) -> Found:
    """Find memories, each with its verdict, confidence and caveat."""
    permit("read", body.namespace)
    return services().recall.search(body)


@blueprint.post("/context")
@blueprint.input(ContextRequest, arg_name="body")
@blueprint.output(Block)
def context(body: ContextRequest) -> Block:
    """The memories that bear on a query, as a block to put into a prompt."""
    permit("read", body.namespace)
    return build_context(services().recall, body)


@blueprint.post("/profile")
@blueprint.input(ProfileRequest, arg_name="body")
@blueprint.output(Block)
def profile(body: ProfileRequest) -> Block:
    """The standing facts, preferences and conventions that are in force, as a block to put into a prompt."""
    permit("read", body.namespace)
    return build_profile(services().recall, services().claim_vectors, body)
