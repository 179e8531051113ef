"""How far a reading can be trusted: a logistic model over the NLI answer and what surrounds it."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self

from app.domain.claims import Claim
from app.domain.evidence import Stance
from app.domain.model import Model
from app.domain.terms import has_han
from app.judging.aboutness import can_contradict, denies, names
from app.judging.keywords import content_terms
from app.judging.readings import Reading
from app.judging.shortlist import is_chinese
from app.judging.stated_values import agreement

WEIGHTS_FILE = "passage_score.json"
_FAINTEST = 0.02
"""Below this the model has said "neutral", and silence is not evidence."""


class Features(NamedTuple):
    bias: float
    log_odds: float
    probability: float
    opposite_log_odds: float
    relevance: float
    coverage: float
    missing_words: float
    missing_names: float
    same_values: float
    clashing_values: float
    denial: float
    rival: float
    """The clearest other reading that takes the other side."""
    ally: float
    first: float
    chinese: float


class PassageScore(Model):
    origin: str
    weights: dict[Stance, dict[str, float]]

    def __call__(self, stance: Stance, features: Features) -> float:
        total = sum(self.weights[stance][name] * value for name, value in features._asdict().items())
        return 1 / (1 + math.exp(-total))

    @classmethod
    @cache
    def shipped(cls) -> Self:
        return cls.model_validate_json((files("app.judging") / "data" / WEIGHTS_FILE).read_text("utf-8"))


def telling(claim: Claim, readings: Sequence[Reading]) -> list[tuple[Reading, Features]]:
    """The readings that take a side and are entitled to."""
    kept = [
        each
        for each in readings
        if each.probability(each.stance) >= _FAINTEST
        and (each.stance == "supports" or can_contradict(claim, each.candidate))
    ]
    return [(each, _features(claim.text, each, kept, each is readings[0])) for each in kept]


def _log_odds(probability: float) -> float:
    return math.log((probability + 1e-4) / (1 - probability + 1e-4)) / 3


def _features(claim: str, reading: Reading, readings: Sequence[Reading], first: bool) -> Features:
    stance = reading.stance
    opposite: Stance = "contradicts" if stance == "supports" else "supports"
    others = [each for each in readings if each is not reading]
    premise, chinese = reading.candidate.window.premise, has_han(claim)
    missing = content_terms(claim) - content_terms(premise) if is_chinese(premise) == chinese else frozenset()
    named = names(claim[1:])
    values = agreement(claim, premise)
    return Features(
        bias=1.0,
        log_odds=_log_odds(reading.probability(stance)),
        probability=reading.probability(stance),
        opposite_log_odds=_log_odds(reading.probability(opposite)),
        relevance=reading.candidate.relevance / 5,
        coverage=reading.candidate.coverage,
        missing_words=math.log1p(len(missing) / (3 if chinese else 1)),
        missing_names=len(named & missing) / max(len(named), 1),
        same_values=float(values.same > 0 and not values.absent and not values.clashes),
        clashing_values=float(bool(values.clashes)),
        denial=float(denies(claim)),
        rival=max((each.probability(opposite) for each in others), default=0.0),
        ally=max((each.probability(stance) for each in others), default=0.0),
        first=float(first),
        chinese=float(chinese),
    )
