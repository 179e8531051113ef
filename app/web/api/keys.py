"""API keys for teammates and programs."""

from apiflask import APIBlueprint

from app.domain.access import Grant, Key
from app.domain.limits import Label
from app.domain.model import Model
from app.store import keys
from app.web.access import permit, services

blueprint = APIBlueprint("keys", __name__)


class IssuedKey(Grant):
    key: str
    """Shown this once."""


class Keys(Model):
    results: list[Key]


class OneKey(Model):
    name: Label


@blueprint.post("/keys")
@blueprint.input(Grant, arg_name="body")
@blueprint.output(IssuedKey, 201)
def create(body: Grant) -> IssuedKey:
    """Issue a key."""
    permit("admin", None)
    return IssuedKey(**dict(body), key=keys.create(services().graph, body))


@blueprint.get("/keys")
@blueprint.output(Keys)
def index() -> Keys:
    """List the keys, without their secrets."""
    permit("admin", None)
    return Keys(results=keys.listed(services().graph))


@blueprint.delete("/keys")
@blueprint.input(OneKey, location="query", arg_name="query")
@blueprint.output(Keys)
def revoke(query: OneKey) -> Keys:
    """Revoke a key, and list those that are left."""
    permit("admin", None)
    keys.revoke(services().graph, query.name)
    return Keys(results=keys.listed(services().graph))
