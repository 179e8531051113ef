"""Namespaces. One comes into being with its first write."""

from apiflask import APIBlueprint
from pydantic import ConfigDict

from app.domain.limits import Label
from app.domain.model import Model
from app.store import namespaces
from app.web.access import caller, permit, services

blueprint = APIBlueprint("namespaces", __name__)


class Namespaces(Model):
    results: list[str]


class OneNamespace(Model):
    model_config = ConfigDict(extra="forbid")  # A `dry_run` that was ignored would erase.

    namespace: Label
    """It has no default here."""


class ForgottenNamespace(Model):
    memories: int


@blueprint.get("/namespaces")
@blueprint.output(Namespaces)
def index() -> Namespaces:
    """The namespaces that this key may read."""
    return Namespaces(results=[name for name in namespaces.names(services().graph) if caller().allows("read", name)])


@blueprint.delete("/namespaces")
@blueprint.input(OneNamespace, location="query", arg_name="query")
@blueprint.output(ForgottenNamespace)
def forget(query: OneNamespace) -> ForgottenNamespace:
    """Forget a namespace and all in it, for good."""
    permit("admin", query.namespace)
    return ForgottenNamespace(memories=services().eraser.namespace(query.namespace))
