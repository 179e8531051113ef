"""A namespace's privacy rules: names that stay at home, and what is not to be checked."""

from apiflask import APIBlueprint

from app.domain.model import Model
from app.store import memories
from app.store.privacy import NewRule, PrivacyStore, Rule
from app.web.access import permit, services
from app.web.api.schemas import Scoped

blueprint = APIBlueprint("privacy", __name__)


class Rules(Model):
    results: list[Rule]
    strict: bool
    """Whether only names in the local snapshot are sent."""


class RuleRequest(Scoped, NewRule):
    pass


@blueprint.get("/privacy/rules")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Rules)
def index(query: Scoped) -> Rules:
    """List the privacy rules."""
    permit("read", query.namespace)
    rules = PrivacyStore(services().graph).rules(query.namespace)
    return Rules(results=rules, strict=services().settings.privacy_strict)


@blueprint.post("/privacy/rules")
@blueprint.input(RuleRequest, arg_name="body")
@blueprint.output(Rule)
def add(body: RuleRequest) -> Rule:
    """Keep a name private, or switch checking off for a memory, thread, tag, topic or the whole namespace."""
    permit("write", body.namespace)
    if body.kind == "memory":
        memories.get(services().graph, body.namespace, body.value)  # A mistyped id would protect nothing.
    return PrivacyStore(services().graph).add_rule(body.namespace, body)


@blueprint.delete("/privacy/rules/<rule_id>")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Rule)
def remove(rule_id: str, query: Scoped) -> Rule:
    """Remove a rule. What it excluded is taken up by the next sweep."""
    permit("admin", query.namespace)
    return PrivacyStore(services().graph).remove_rule(query.namespace, rule_id)
