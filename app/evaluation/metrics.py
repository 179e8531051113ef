"""How good a set of verdicts is, against what is known to be true."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from app.domain.confidence.belief import Verdict
from app.domain.model import Model

BINS = 5
_DECIDED = ("verified", "doubted")


class Scored(Model):
    truth: bool | None
    """None: labelled as something that evidence cannot settle."""
    verdict: Verdict
    confidence: float


class Bin(Model):
    low: float
    high: float
    count: int
    confidence: float
    """The mean."""
    true_share: float


class Figures(Model):
    """A figure is None where no claim bears on it."""

    claims: int
    coverage: float | None
    """Of the true and false claims, the share that ended `verified` or `doubted`."""
    accuracy: float | None
    """Of those, the share that matches its label."""
    false_recall: float | None
    true_doubted: float | None
    unverifiable_decided: float | None
    brier: float | None
    calibration_error: float | None
    bins: tuple[Bin, ...]
    """Only those that hold a claim."""


def mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return fmean(listed) if listed else None


def reliability_bins(known: Sequence[Scored], count: int = BINS) -> tuple[Bin, ...]:
    groups: dict[int, list[Scored]] = {}
    for row in known:
        groups.setdefault(min(int(row.confidence * count), count - 1), []).append(row)
    return tuple(
        Bin(
            low=index / count,
            high=(index + 1) / count,
            count=len(rows),
            confidence=fmean(row.confidence for row in rows),
            true_share=fmean(bool(row.truth) for row in rows),
        )
        for index, rows in sorted(groups.items())
    )


def figures(rows: Sequence[Scored]) -> Figures:
    known = [row for row in rows if row.truth is not None]
    bins = reliability_bins(known)
    gap = sum(each.count * abs(each.confidence - each.true_share) for each in bins)
    return Figures(
        claims=len(rows),
        coverage=mean(row.verdict in _DECIDED for row in known),
        accuracy=mean((row.verdict == "verified") == row.truth for row in known if row.verdict in _DECIDED),
        false_recall=mean(row.verdict == "doubted" for row in known if not row.truth),
        true_doubted=mean(row.verdict == "doubted" for row in known if row.truth),
        unverifiable_decided=mean(row.verdict in _DECIDED for row in rows if row.truth is None),
        brier=mean((row.confidence - bool(row.truth)) ** 2 for row in known),
        calibration_error=gap / len(known) if known else None,
        bins=bins,
    )
