"""A namespace's privacy rules: which names may leave, and what is not to be checked."""

from apiflask import APIBlueprint

from app.domain.model import Model
from app.privacy.waiting import Decisions, WaitingName, decide, waiting_names
from app.store import memories
from app.store.privacy import NewRule, PrivacyStore, Rule
from app.web.access import permit, services
from app.web.api.schemas import Paged, Scoped

blueprint = APIBlueprint("privacy", __name__)


class Rules(Model):
    results: list[Rule]


class WaitingNames(Model):
    results: list[WaitingName]
    count: int
    """Of all that wait."""


class DecisionRequest(Scoped, Decisions):
    pass


class RuleRequest(Scoped, NewRule):
    pass


@blueprint.get("/privacy/rules")
@blueprint.input(Scoped, location="query", arg_name="query")
@blueprint.output(Rules)
def index(query: Scoped) -> Rules:
    """List the privacy rules."""
    permit("read", query.namespace)
    return Rules(results=PrivacyStore(services().graph).rules(query.namespace))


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


@blueprint.get("/privacy/names")
@blueprint.input(Paged, location="query", arg_name="query")
@blueprint.output(WaitingNames)
def names(query: Paged) -> WaitingNames:
    """List the names that wait for approval, those with the most claims first."""
    permit("read", query.namespace)
    found = waiting_names(PrivacyStore(services().graph), query.namespace)
    return WaitingNames(results=found[query.offset : query.offset + query.limit], count=len(found))


@blueprint.post("/privacy/names")
@blueprint.input(DecisionRequest, arg_name="body")
@blueprint.output(Rules)
def decide_names(body: DecisionRequest) -> Rules:
    """Approve and refuse names together. Each decision becomes a rule, and replaces an earlier one on its name."""
    permit("admin", body.namespace)
    return Rules(results=decide(PrivacyStore(services().graph), body.namespace, body))
