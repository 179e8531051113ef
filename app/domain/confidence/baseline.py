"""The flat-strength update that `nightproof eval` shows for comparison."""

from app.domain.confidence.belief import Basis, Belief, Verdict
from app.domain.confidence.families import OWN_FAMILIES
from app.domain.confidence.odds import SIGN
from app.domain.confidence.parameters import Parameters

FLAT_STRENGTH = 0.3


def baseline(basis: Basis, parameters: Parameters) -> Belief:
    """Every piece of evidence counts, repeats too, by its source's weight and whatever its judge's score."""
    confidence = basis.prior
    stances = set()
    for link in basis.evidence_links:
        judgement = link.judgement
        if judgement.evidence.invalid or judgement.judge in OWN_FAMILIES:
            continue
        x = SIGN[judgement.stance] * parameters.reputation.weight(judgement.evidence, "general") * FLAT_STRENGTH
        confidence = confidence * (1 + x) / (confidence * (1 + x) + (1 - confidence) * (1 - x))
        stances.add(judgement.stance)
    verdict: Verdict = "inconclusive"
    if confidence >= parameters.verified_from and "supports" in stances:
        verdict = "verified"
    elif confidence <= parameters.doubted_from and "contradicts" in stances:
        verdict = "doubted"
    return Belief(confidence=confidence, verdict=verdict)
