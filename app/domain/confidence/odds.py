"""Probabilities as log-odds, in which evidence adds up."""

import math

from app.domain.evidence import Stance

CERTAIN = 0.99
"""No evidence takes a confidence past this, or below its complement."""
LIMIT = math.log(CERTAIN / (1 - CERTAIN))
SIGN: dict[Stance, int] = {"supports": 1, "contradicts": -1}


def logit(probability: float) -> float:
    bounded = min(max(probability, 1 - CERTAIN), CERTAIN)
    return math.log(bounded / (1 - bounded))


def moved(prior: float, log_odds: float) -> float:
    """The prior after this much evidence. With none it is the prior exactly."""
    if log_odds == 0:
        return prior
    result = 1 / (1 + math.exp(-min(max(logit(prior) + log_odds, -LIMIT), LIMIT)))
    return max(prior, result) if log_odds > 0 else min(prior, result)
