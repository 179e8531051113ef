"""The NLI models read each claim's shortlist in rounds, and stop once more reading is unlikely to matter."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.claims import Claim
from app.domain.evidence import Stance
from app.domain.text.terms import has_han, simplified
from app.inference.cross_encoder import Pair
from app.inference.nli import Inference, Nli
from app.judging.passages.shortlist import Shortlisted, is_chinese
from app.judging.passages.stated_values import in_claims_units, without_reported_time
from app.judging.passages.windows import Window

_LEAST_PAGES, _MOST_PAGES = 2, 3
_CLEAR = 0.8


@dataclass(frozen=True)
class Reading:
    candidate: Shortlisted
    inference: Inference

    @property
    def stance(self) -> Stance:
        return "supports" if self.inference.entailment >= self.inference.contradiction else "contradicts"

    def probability(self, stance: Stance) -> float:
        return self.inference.entailment if stance == "supports" else self.inference.contradiction


@dataclass(frozen=True)
class Readers:
    english: Nli
    multilingual: Nli

    def __call__(self, pairs: Sequence[Pair]) -> list[Inference]:
        """The large English model and the multilingual one read Chinese better together than either alone.

        Only the multilingual one reads across languages.
        """
        pairs = [(simplified(in_claims_units(claim, premise)), simplified(claim)) for premise, claim in pairs]
        alike = [pair for pair in pairs if is_chinese(pair[0]) == has_han(pair[1])]
        other = [pair for pair in pairs if is_chinese(pair[0]) or has_han(pair[1])]
        first = dict(zip(alike, self.english(alike), strict=True))
        second = dict(zip(other, self.multilingual(other), strict=True))
        return [_pooled(first.get(pair) or second[pair], second.get(pair) or first[pair]) for pair in pairs]


def _pooled(first: Inference, second: Inference) -> Inference:
    odds = [(one * other) ** 0.5 for one, other in zip(first, second, strict=True)]
    return Inference(*(each / sum(odds) for each in odds))


def read(claims: Sequence[Claim], shortlists: Sequence[Sequence[Shortlisted]], readers: Readers) -> list[list[Reading]]:
    readings: list[list[Reading]] = [[] for _ in claims]
    for _ in range(_MOST_PAGES):
        due = {index: each for index, own in enumerate(shortlists) if (each := _next(own, readings[index]))}
        answers = readers([_pair(claims[index], each.window) for index, each in due.items()])
        for (index, each), answer in zip(due.items(), answers, strict=True):
            readings[index].append(Reading(each, answer))
    return readings


def _pair(claim: Claim, window: Window) -> Pair:
    return window.premise, without_reported_time(claim, window.finding.published_at)


def _next(candidates: Sequence[Shortlisted], done: Sequence[Reading]) -> Shortlisted | None:
    """A further page is read only where the first ones are silent or disagree."""
    clear = {each.stance for each in done if each.probability(each.stance) >= _CLEAR}
    settled = len(done) >= _LEAST_PAGES and len(clear) == 1
    return None if settled or len(done) == len(candidates) else candidates[len(done)]
