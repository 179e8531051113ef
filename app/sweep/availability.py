"""Each retriever's state and budget, and a trial of it."""

import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from app.domain.errors import NotFoundError
from app.domain.identity import now
from app.domain.model import Model
from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Retriever, Tier
from retrievers.http import pages
from retrievers.http.limits import daily_requests, on_day, spent_budget
from retrievers.http.outbound import Meter
from retrievers.http.session import Session
from retrievers.registry import Registry, load
from retrievers.settings import RetrieverSettings
from retrievers.tiers import ask

_TRIAL_S = 45.0
_TRIAL_CLAIM = "sources-test"


class Availability(Model):
    name: str
    state: Literal["on", "off", "suspended", "waiting", "spent"]
    """`waiting`: the source asked for a long pause. `spent`: today's budget is."""
    reason: str | None = None
    until: datetime | None = None
    tier: Tier | None = None
    requests_today: int = 0
    daily_requests: int | None = None
    dollars_today: float = 0.0
    daily_dollars: float | None = None
    failures: int = 0
    """Failed requests in a row."""
    weight: float | None = None
    """How much its word counts. Null where that depends on the site that it finds."""


class Trial(Model):
    name: str
    state: Literal["found", "empty", "partial", "failed", "not_asked", "off"]
    findings: int = 0
    seconds: float = 0.0
    problem: str | None = None


def availability(registry: Registry, meter: Meter, settings: RetrieverSettings) -> list[Availability]:
    states = [
        _state(Availability(name=each.name, state="on", tier=each.tier), getattr(each, "policy", None), meter, settings)
        for each in registry.retrievers
    ]
    if any(each.tier in ("news", "search") for each in registry.retrievers):
        states.append(_state(Availability(name=pages.POLICY.source, state="on"), pages.POLICY, meter, settings))
    return states + [Availability(name=name, state="off", reason=reason) for name, reason in registry.off.items()]


def _state(base: Availability, policy: Policy | None, meter: Meter, settings: RetrieverSettings) -> Availability:
    if policy is None:
        return base
    usage = on_day(meter.read(policy.source), now())
    counted: dict[str, object] = {
        "requests_today": usage.requests,
        "daily_requests": daily_requests(policy, settings),
        "dollars_today": round(usage.dollars, 4),
        "daily_dollars": settings.daily_dollars if policy.dollars_each else None,
        "failures": usage.failures,
        "reason": usage.problem,
    }
    if usage.suspended_until and usage.suspended_until > now():
        counted |= {"state": "suspended", "until": usage.suspended_until}
    elif usage.next_request_at and usage.next_request_at > now() + timedelta(minutes=1):
        counted |= {"state": "waiting", "until": usage.next_request_at}
    elif spent := spent_budget(policy, usage, settings):
        counted |= {"state": "spent", "reason": spent}
    return base.model_copy(update=counted)


def try_out(context: Context, session: Session, namespace: str, names: Sequence[str]) -> list[Trial]:
    """Ask the named retrievers, or all that are on, one fixed question that has nothing of the user's in it."""
    settings = context.settings.model_copy(update={"pages_per_claim": min(context.settings.pages_per_claim, 1)})
    registry = load(replace(context, settings=settings, http=session))
    on = {retriever.name: _Timed(retriever) for retriever in registry.retrievers}
    if unknown := set(names) - on.keys() - registry.off.keys():
        raise NotFoundError(f"There is no retriever {min(unknown)!r}. `nightproof sources` lists them.")
    question = Query(
        namespace=namespace,
        claim_id=_TRIAL_CLAIM,
        subject="Eiffel Tower",
        attribute="height",
        value_kinds=frozenset(("date", "quantity", "item")),
        nearby=("Paris", "Eiffel"),  # A second name and a surname, so that Wikidata gets every shape of query.
        keywords="Eiffel Tower height",
        topic="science",
        cleared=True,
    )
    wanted = list(dict.fromkeys(names or on))
    outcomes = ask([on[name] for name in wanted if name in on], [question], _TRIAL_S)
    trials = [
        Trial(
            name=name,
            state=outcome.state if outcome.asked else "not_asked",
            findings=len(outcome.findings),
            seconds=round(on[name].seconds, 2),
            problem=outcome.problem,
        )
        for name, (outcome,) in outcomes.items()
    ]
    return trials + [Trial(name=name, state="off", problem=registry.off[name]) for name in wanted if name not in on]


class _Timed:
    def __init__(self, retriever: Retriever) -> None:
        self.name, self.tier, self.remote = retriever.name, retriever.tier, retriever.remote
        self.seconds = _TRIAL_S
        self._retriever = retriever

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        started = time.monotonic()
        try:
            return self._retriever.find(queries)
        finally:
            self.seconds = time.monotonic() - started
