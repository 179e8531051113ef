"""What each piece of evidence is worth by itself: the judge's strength times the source's weight."""

from dataclasses import dataclass

from app.domain.confidence.belief import Basis, EvidenceLink
from app.domain.confidence.decay import freshness
from app.domain.confidence.families import OWN_FAMILIES, families, family_of
from app.domain.confidence.parameters import Parameters
from app.domain.confidence.reputation import DOCUMENT
from app.domain.evidence import Evidence, Stance


@dataclass(frozen=True)
class Weighed:
    link: EvidenceLink
    family: str
    strength: float
    weight: float
    credible: bool = False
    """It can give a verdict, and not only move the confidence."""
    note: str = ""

    @property
    def stance(self) -> Stance:
        return self.link.judgement.stance

    @property
    def size(self) -> float:
        return self.strength * self.weight


def is_checkable(basis: Basis) -> bool:
    return basis.checkable and basis.claim.kind == "world"


def _is_users_document(evidence: Evidence) -> bool:
    return evidence.trusted or evidence.retriever == "documents" or evidence.source.startswith(DOCUMENT)


def _source_weight(link: EvidenceLink, basis: Basis, parameters: Parameters) -> tuple[float, str]:
    """The weight before decay, and the reason where it is nothing."""
    evidence = link.judgement.evidence
    if link.reliability == 0:
        return 0.0, "you distrust this source"
    if link.judgement.judge in OWN_FAMILIES:
        return 1.0, ""
    if not is_checkable(basis) and not _is_users_document(evidence):
        return 0.0, "this claim is compared only with your own memories and documents"
    weight = parameters.reputation.weight(evidence, basis.claim.topic, link.reliability)
    if weight == 0:
        listed = parameters.reputation.weight(evidence, "general", link.reliability) > 0
        return 0.0, f"not a listed authority on {basis.claim.topic}" if listed else "this source has no weight"
    return weight * max(evidence.standing, 0.0), ""


def _weighed(link: EvidenceLink, family: str, own: bool, basis: Basis, parameters: Parameters) -> Weighed:
    judgement = link.judgement
    strength = parameters.strength(judgement.judge, judgement.stance, judgement.score)
    if own and judgement.stance == "supports":
        return Weighed(link, family, strength, 0.0, note="the claim came from this source, which cannot vouch")
    weight, note = _source_weight(link, basis, parameters)
    credible = weight >= parameters.credible_weight and judgement.judge != "memory"
    if weight > 0 and judgement.judge != "logic":
        kept = freshness(judgement, basis.claim, basis.at, parameters.decay[basis.claim.volatility])
        if kept < 1:
            cause = "its distance from the claim's time" if judgement.evidence.published_at else "having no date"
            weight, note = weight * kept, f"keeps {kept:.0%} of its weight, for {cause}"
    return Weighed(link, family, strength, weight, credible, note)


def weigh(basis: Basis, parameters: Parameters) -> list[Weighed]:
    """All readable evidence but the user's rulings, weightiest first, in an order that storage cannot change."""
    readable = [
        each for each in basis.evidence_links if not each.judgement.evidence.invalid and each.judgement.judge != "user"
    ]
    names = families([each.judgement for each in readable])
    origins = {family_of(source) for source in basis.own_sources}
    sources = [family_of(each.judgement.evidence.source) for each in readable]
    own = origins | {name for name, source in zip(names, sources, strict=True) if source in origins}
    weighed = [_weighed(each, name, name in own, basis, parameters) for each, name in zip(readable, names, strict=True)]
    return sorted(weighed, key=lambda each: (-each.size, not each.credible, each.link.id))
