"""Belief flows along the links between claims, damped, to a fixed point.

A supporting link closes part of the gap to a claim that is believed more, and so never lifts a claim above the
other: that is why a cycle cannot raise itself. One link counts on each side, each with a slope of at most
`damping`, which is below a half. A round is therefore a contraction, and there is exactly one fixed point.
"""

from collections.abc import Mapping
from dataclasses import replace

from app.domain.confidence.belief import Basis, Belief, ClaimLink
from app.domain.confidence.fusion import EvidenceSum, Step, conclude, sum_evidence
from app.domain.confidence.odds import logit, moved
from app.domain.confidence.parameters import Parameters

_SETTLED = 1e-12
_MOST_ROUNDS = 2_000


def propagate(
    bases: Mapping[str, Basis], parameters: Parameters, fixed: Mapping[str, Belief] | None = None
) -> dict[str, Belief]:
    """The beliefs of a set of claims. `fixed` has the linked claims outside it; a link to any other is ignored."""
    sums = {claim_id: sum_evidence(basis, parameters) for claim_id, basis in bases.items()}
    levels = {claim_id: logit(belief.confidence) for claim_id, belief in (fixed or {}).items()}
    levels |= {claim_id: logit(moved(basis.prior, sums[claim_id].log_odds)) for claim_id, basis in bases.items()}
    linked = {claim_id: basis for claim_id, basis in bases.items() if basis.links and not sums[claim_id].ruled}
    flows: dict[str, list[Step]] = {}
    for _ in range(_MOST_ROUNDS):
        flows = {key: _flows(key, basis, sums[key], levels, parameters) for key, basis in linked.items()}
        following = {
            key: logit(moved(linked[key].prior, sums[key].log_odds + sum(step.log_odds for step in steps)))
            for key, steps in flows.items()
        }
        if all(abs(level - levels[key]) < _SETTLED for key, level in following.items()):
            break
        levels |= following
    return {key: conclude(basis, sums[key], parameters, flows.get(key, ())) for key, basis in bases.items()}


def _flows(
    claim_id: str, basis: Basis, counted: EvidenceSum, levels: Mapping[str, float], parameters: Parameters
) -> list[Step]:
    """One step for each link, of which only the largest rise and the largest fall count."""
    links = [link for link in basis.links if link.claim_id in levels and link.claim_id != claim_id]
    low, high = sorted((logit(basis.prior), logit(moved(basis.prior, counted.log_odds))))
    weakest_premise = min((levels[link.claim_id] for link in links if link.premise), default=0.0)
    steps = []
    for link in links:
        level = levels[link.claim_id]
        if link.premise:
            gap = min(level - low, 0.0) + max(weakest_premise - high, 0.0)
        else:
            gap = max(level - high, 0.0) if link.stance == "supports" else -max(level, 0.0)
        steps.append(_step(link, gap, parameters))
    steps.sort(key=lambda step: (-abs(step.log_odds), step.id, step.stance, step.note, step.weight))
    heard = set()
    for index, step in enumerate(steps):
        if step.log_odds != 0 and step.stance in heard:
            steps[index] = replace(step, log_odds=0.0, note="a stronger link is already counted")
        heard.add(step.stance)
    return steps


def _step(link: ClaimLink, gap: float, parameters: Parameters) -> Step:
    weight = parameters.damping * min(max(link.score, 0.0), 1.0)
    stance = "contradicts" if gap < 0 else "supports" if link.premise else link.stance
    note = "a premise of this claim" if link.premise else "another memory"
    return Step(link.claim_id, "link", stance, "memories", abs(gap), weight, gap * weight, note)
