"""Refits priors and curves by logistic regression, pulled towards the values that it starts from."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from app.domain.confidence.belief import Basis
from app.domain.confidence.fusion import fuse
from app.domain.confidence.odds import logit, moved
from app.domain.confidence.parameters import Curve, Parameters
from app.domain.model import Model

Term = tuple[str, ...]
"""("prior", origin) shifts a prior's log-odds. (judge, stance, "faint" | "clear") stretches one end of a curve."""

_UNKNOWN_ORIGIN: Term = ("offset",)
"""Takes up the share of true claims among those without an origin, so that the curves do not. It is not kept."""
_PRIOR_SPREAD = 0.5
_CURVE_SPREAD = 0.25
_OFFSET_SPREAD = 2.0
_MOST_STRETCH = 0.8


class Example(Model):
    truth: bool
    origin: str | None
    """None where the prior was not that of an origin."""
    bases: tuple[Basis, ...]

    def bases_under(self, parameters: Parameters) -> tuple[Basis, ...]:
        if self.origin is None:
            return self.bases
        return tuple(basis.model_copy(update={"prior": parameters.priors[self.origin]}) for basis in self.bases)


class Observation(Model):
    """An example as the regression sees it: its weakest claim's log-odds, and what each term adds to them."""

    truth: bool
    log_odds: float
    terms: dict[Term, float]


def observe(example: Example, parameters: Parameters) -> Observation:
    fused = [(basis, fuse(basis, parameters)) for basis in example.bases_under(parameters)]
    basis, belief = min(fused, key=lambda pair: (pair[1].verdict == "not_checkable", pair[1].confidence))
    judges = {link.id: link.judgement.judge for link in basis.evidence_links}
    kept = parameters.conflict_keeps if any(effect.cause == "conflict" for effect in belief.effects) else 1.0
    terms: dict[Term, float] = defaultdict(float)
    terms[("prior", example.origin) if example.origin else _UNKNOWN_ORIGIN] = kept
    for effect in belief.effects:
        if effect.cause == "testimony" and effect.log_odds:
            judge = judges[effect.id]
            clearness = effect.strength / parameters.curves[judge][effect.stance][-1][1]
            terms[judge, effect.stance, "faint"] += kept * effect.log_odds * (1 - clearness)
            terms[judge, effect.stance, "clear"] += kept * effect.log_odds * clearness
    log_odds = logit(basis.prior) + sum(effect.log_odds for effect in belief.effects)
    return Observation(truth=example.truth, log_odds=log_odds, terms=terms)


def _spread(term: Term) -> float:
    return _OFFSET_SPREAD if term == _UNKNOWN_ORIGIN else _PRIOR_SPREAD if term[0] == "prior" else _CURVE_SPREAD


def _changes(observations: Sequence[Observation]) -> dict[Term, float]:
    from scipy.optimize import minimize

    terms = sorted({term for each in observations for term in each.terms})
    table = np.array([[each.terms.get(term, 0.0) for term in terms] for each in observations])
    start = np.array([each.log_odds for each in observations])
    signs = np.array([1.0 if each.truth else -1.0 for each in observations])
    spreads = np.array([_spread(term) for term in terms])

    def surprise(changes: np.ndarray) -> float:
        misfit = np.logaddexp(0, -signs * (start + table @ changes)).sum()
        return float(misfit + ((changes / spreads) ** 2).sum() / 2)

    bounds = [(-_MOST_STRETCH, _MOST_STRETCH) if len(term) == 3 else (None, None) for term in terms]
    best = minimize(surprise, np.zeros(len(terms)), method="L-BFGS-B", bounds=bounds)
    return dict(zip(terms, map(float, best.x), strict=True))


def _stretched(curve: Curve, faint: float, clear: float) -> Curve:
    if not (faint or clear):
        return curve
    cap = curve[-1][1]
    strengths = (strength * (1 + faint + (clear - faint) * strength / cap) for _, strength in curve)
    # From the top down, so that where the two ends cross the weaker one holds.
    rising = reversed(list(accumulate(reversed(list(strengths)), min)))
    return tuple((score, round(strength, 3)) for (score, _), strength in zip(curve, rising, strict=True))


def fit(observations: Sequence[Observation], parameters: Parameters) -> Parameters:
    """A prior or a curve that no observation bears on stays as it is."""
    changes = defaultdict(float, _changes(observations))
    priors = {origin: round(moved(prior, changes["prior", origin]), 3) for origin, prior in parameters.priors.items()}
    curves = {
        judge: {
            stance: _stretched(curve, changes[judge, stance, "faint"], changes[judge, stance, "clear"])
            for stance, curve in by_stance.items()
        }
        for judge, by_stance in parameters.curves.items()
    }
    return parameters.model_copy(update={"priors": priors, "curves": curves})
