"""Verifies a text now, without storing it."""

from collections.abc import Callable, Sequence
from datetime import tzinfo

from pydantic import ConfigDict

from app.domain.belief import Basis, Verdict
from app.domain.claims import Claim
from app.domain.confidence import fuse
from app.domain.corrections import propose
from app.domain.identity import digest, now
from app.domain.limits import Label, Moment, Probability, Text
from app.domain.memories import Correction, GivenOrigin, in_utc
from app.domain.model import Model
from app.domain.testimony import self_contradictions
from app.domain.verdicts import memory_belief
from app.extraction.utterance import Utterance
from app.memory.explain import ClaimExplanation, explain_claim
from app.store import sources
from app.store.graph import Queries
from app.sweep.gather import Gatherer


class CheckRequest(Model):
    model_config = ConfigDict(extra="forbid")

    namespace: Label = "default"
    """Whose documents and privacy rules apply."""
    text: Text
    origin: GivenOrigin = "external"
    confidence: Probability | None = None
    at: Moment | None = None


class CheckResult(Model):
    text: str
    prior: float
    confidence: float
    verdict: Verdict
    correction: Correction | None
    claims: tuple[ClaimExplanation, ...]
    bases: tuple[Basis, ...]
    """For each claim, all that its confidence was computed from. `nightproof calibrate` refits on these."""
    problems: tuple[str, ...]
    """Sources that failed, and claims that were kept from them."""


def spot_check(
    graph: Queries,
    gatherer: Gatherer,
    extract: Callable[[Sequence[Utterance]], list[list[Claim]]],
    zone: tzinfo,
    request: CheckRequest,
) -> CheckResult:
    parameters = gatherer.parameters
    at = in_utc(request.at, zone) if request.at else now()
    prior = parameters.priors[request.origin] if request.confidence is None else request.confidence
    [claims] = extract([Utterance(request.text, at.astimezone(zone), None, request.origin)])
    inquiries = [
        gatherer.open(request.namespace, digest(c.text), Basis(claim=c, at=at, prior=prior), (request.text, claims))
        for c in claims
    ]
    gatherer.gather([inquiry for inquiry in inquiries if inquiry.basis.claim.kind != "opinion"])
    for claim_id, judgement in self_contradictions({each.id: each.basis.claim for each in inquiries}, at):
        next(each for each in inquiries if each.id == claim_id).judgements.append(judgement)
    bases = [sources.with_reliability(graph, request.namespace, inquiry.fresh_basis) for inquiry in inquiries]
    beliefs = [fuse(basis, parameters) for basis in bases]
    whole = memory_belief(beliefs, prior)
    judged = list(zip(bases, beliefs, strict=True))
    disputed = [(basis, belief.verdict) for basis, belief in judged if belief.verdict in ("doubted", "conflicting")]
    return CheckResult(
        text=request.text,
        prior=prior,
        confidence=whole.confidence,
        verdict=whole.verdict,
        correction=propose(request.text, disputed, parameters).correction,
        claims=tuple(explain_claim(digest(basis.claim.text), basis, belief, {}) for basis, belief in judged),
        bases=tuple(bases),
        problems=tuple(dict.fromkeys(inquiry.problem for inquiry in inquiries if inquiry.problem)),
    )
