"""Labelled claims with what the service made of them, and the figures that follow."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from app.domain.confidence.baseline import baseline
from app.domain.confidence.belief import Basis, Belief, Verdict
from app.domain.confidence.parameters import Parameters
from app.domain.confidence.verdicts import memory_belief
from app.domain.model import Model
from app.domain.text.terms import folded, terms
from app.evaluation.labels import Labelled
from app.evaluation.metrics import Figures, Scored, figures, mean

Formula = Callable[[Basis, Parameters], Belief]
_NO_PRIOR = 0.5


class Trial(Model):
    labelled: Labelled
    verdict: Verdict
    confidence: float
    correction: str | None
    bases: tuple[Basis, ...]
    """One for each claim that was found in the text."""
    problems: tuple[str, ...] = ()


class Corrections(Model):
    """Of the false claims that were doubted and whose label has a correction."""

    claims: int
    proposed: float | None
    right: float | None


class Evaluation(Model):
    nightproof: Figures
    baseline: Figures
    corrections: Corrections
    misses: tuple[Labelled, ...]
    """Decided against their label."""
    problems: dict[str, int]
    """Why claims were not fully checked, and how many."""


def rescored(truth: bool | None, bases: Sequence[Basis], formula: Formula, parameters: Parameters) -> Scored:
    """What another formula, or other parameters, make of the same evidence."""
    prior = bases[0].prior if bases else _NO_PRIOR
    belief = memory_belief((formula(basis, parameters) for basis in bases), prior)
    return Scored(truth=truth, verdict=belief.verdict, confidence=belief.confidence)


def _words(text: str) -> set[str]:
    return set(terms(re.sub(r"(?<=\d),(?=\d{3})", "", text)))


def is_right_correction(claim: str, proposed: str, expected: str) -> bool:
    """Whether the proposal has each word that the expected value or sentence brings and the claim lacks."""
    new = _words(expected) - _words(claim)
    return new <= _words(proposed) if new else folded(expected) in folded(proposed)


def _corrections(trials: Sequence[Trial]) -> Corrections:
    caught = [
        (trial.labelled.text, trial.correction, trial.labelled.correction)
        for trial in trials
        if trial.labelled.truth is False and trial.verdict == "doubted" and trial.labelled.correction
    ]
    return Corrections(
        claims=len(caught),
        proposed=mean(proposed is not None for _, proposed, _ in caught),
        right=mean(
            proposed is not None and is_right_correction(claim, proposed, right) for claim, proposed, right in caught
        ),
    )


def evaluate(trials: Sequence[Trial], parameters: Parameters) -> Evaluation:
    scored = [Scored(truth=each.labelled.truth, verdict=each.verdict, confidence=each.confidence) for each in trials]
    return Evaluation(
        nightproof=figures(scored),
        baseline=figures([rescored(each.labelled.truth, each.bases, baseline, parameters) for each in trials]),
        corrections=_corrections(trials),
        misses=tuple(
            each.labelled
            for each in trials
            if (each.verdict, each.labelled.truth) in (("verified", False), ("doubted", True))
        ),
        problems=dict(Counter(problem for each in trials for problem in each.problems).most_common()),
    )
