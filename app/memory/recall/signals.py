"""What speaks for each candidate being the answer."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from datetime import UTC, datetime, timedelta, tzinfo
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from app.domain.text.dates.periods import Period, find_periods
from app.domain.text.terms import folded, has_han, terms
from app.memory.recall.pool import Pool
from app.memory.recall.question import Question, whole
from app.memory.recall.question_cues import question_cues
from app.store.recall import PoolEntry

_ASKS = re.compile("[?？]")
_DAY = 86_400
_PAUSE = 2 * 3600
"""A longer silence ends a sitting of a thread."""
_NOTIONAL_STORE = 500
_USUAL_LENGTH = 30
_UNRELATED = 0.25
"""Texts on different subjects are about this similar."""
_DATE_WORD = 0.5
_NOTED_LATE = 0.25
"""A note is mostly made on its day, whereas a conversation catches up."""


class Signals(NamedTuple):
    """A memory in no thread is its own window and sitting, so that it competes with turns on equal terms."""

    words: float
    """Its share of the question's terms, by rarity, discounted for length as in BM25."""
    meaning: float
    literal: float
    words_with_previous: float
    words_in_window: float
    """The share that it holds together with two turns on either side."""
    answers: float
    """The turn before it asks a question, with these `words`."""
    follows_up: float
    """The `words` of the turn before that, usually the same speaker's."""
    nearby_meaning: float
    sitting_words: float
    sitting_meaning: float
    speaker: float
    """It is by or about a speaker whom the question names."""
    said_then: float
    said_near: float
    tells_of_then: float
    tells_when: float
    brevity: float
    """Short turns are mostly small talk."""
    past: float


def signals(question: Question, pool: Pool) -> dict[str, Signals]:
    found = pool.candidates
    names = _named_speakers(question, found.values())
    held, rarity = _held_terms(question, pool, {term for name in names.values() for term in terms(name)})

    @cache
    def share(own: frozenset[str]) -> float:
        return math.fsum(rarity[term] for term in own)

    words = {id_: share(held[id_]) * 2.2 / (1.3 + 0.9 * each.length / _USUAL_LENGTH) for id_, each in found.items()}
    floor = max(_UNRELATED, min(pool.similarity.values(), default=0.0))
    meaning = {id_: max(pool.similarity.get(id_, 0.0) - floor, 0.0) for id_ in found}
    sitting = _sittings(found.values())
    sitting_words, sitting_meaning = _best_of(sitting, words), _best_of(sitting, meaning)
    previous = {a: b for a, b in pool.previous.items() if a in found and sitting[a] == sitting.get(b)}
    following = {earlier: later for later, earlier in previous.items()}
    result = {}
    for id_, each in found.items():
        before, after = _two_steps(previous, id_), _two_steps(following, id_)
        around = before + after
        is_asked = bool(before) and _ASKS.search(found[before[0]].text) is not None
        distance = min((_days_from(each.at, *period) for period in question.periods), key=abs, default=math.inf)
        is_dated = bool(question.asks_when or question.periods) and bool(question_cues().tells_when.search(each.text))
        result[id_] = Signals(
            words=words[id_],
            meaning=meaning[id_],
            literal=_literal_share(question, each),
            words_with_previous=share(held[id_] | held[before[0]] if before else held[id_]),
            words_in_window=share(held[id_].union(*map(held.__getitem__, around))),
            answers=words[before[0]] if is_asked else 0.0,
            follows_up=words[before[1]] if len(before) == 2 else 0.0,
            nearby_meaning=max(map(meaning.__getitem__, (id_, *around))),
            sitting_words=sitting_words[sitting[id_]],
            sitting_meaning=sitting_meaning[sitting[id_]],
            speaker=each.speaker in names or any(_is_about(each, name) for name in names.values()),
            said_then=distance == 0,
            said_near=_nearness(distance) * (1 if each.thread else _NOTED_LATE),
            tells_of_then=is_dated and _tells_of(question, each),
            tells_when=is_dated and question.asks_when,
            brevity=math.log(_USUAL_LENGTH / min(each.length, _USUAL_LENGTH)) if each.thread and each.speaker else 0.0,
            past=each.past,
        )
    return result


def _named_speakers(question: Question, candidates: Collection[PoolEntry]) -> dict[str, str]:
    """Each speaker whom the question names, in full or by first name, with that name folded."""
    text = folded(question.text)
    speakers = {each.speaker for each in candidates if each.speaker}
    names = ((speaker, name) for speaker in speakers for name in (*folded(speaker).split()[:1], folded(speaker)))
    # A speaker called Will is not named by "what will happen".
    return {
        speaker: name for speaker, name in names if question.terms.keys() & terms(name) and whole(name).search(text)
    }


def _is_about(candidate: PoolEntry, name: str) -> bool:
    """To address someone, as in "Thanks, Anna!", is not to speak of them."""
    text = _folded(candidate.text)
    if candidate.speaker is None or has_han(name):
        return whole(name).search(text) is not None
    return name in text and re.search(rf"\b{re.escape(name)}(?:['’]s| [a-z])", text) is not None


@lru_cache(maxsize=2000)
def _folded(text: str) -> str:
    return text.lower() if text.isascii() else folded(text)


def _held_terms(question: Question, pool: Pool, names: set[str]) -> tuple[dict[str, frozenset[str]], dict[str, float]]:
    """Which of the question's terms each candidate holds, and each term's share of their weight.

    Rarity is counted in the pool, which holds nearly all memories with a rare term. Lucene's own would mix in
    other namespaces. A term that no memory holds keeps some weight, so that a poor best match stays a poor match.
    """
    wanted = frozenset(question.terms.values()) - names
    held = {
        id_: wanted.intersection([*map(question.terms.get, each.terms), *pool.lent_terms.get(id_, ())])
        for id_, each in pool.candidates.items()
    }
    counts = Counter(term for each in held.values() for term in each)
    weights = {
        term: math.log(1 + _NOTIONAL_STORE / (counts[term] or 20)) * (_DATE_WORD if term in question.date_terms else 1)
        for term in wanted
        if counts[term] or term not in question.date_terms
    }
    total = math.fsum(weights.values())
    return held, {term: weight / total for term, weight in weights.items()}


def _literal_share(question: Question, candidate: PoolEntry) -> float:
    text = f"{candidate.context}: {candidate.text}" if candidate.context else candidate.text
    found = [pattern.search(_folded(text)) is not None for pattern in question.literals]
    return sum(found) / len(found) if found else 0.0


def _sittings(candidates: Collection[PoolEntry]) -> dict[str, str]:
    """For each candidate, the id of the first in its sitting."""
    first = {each.id: each.id for each in candidates}
    turns = sorted((each.thread, each.at, each.id) for each in candidates if each.thread is not None)
    for (thread, at, id_), (next_thread, next_at, next_id) in pairwise(turns):
        if thread == next_thread and next_at - at <= _PAUSE:
            first[next_id] = first[id_]
    return first


def _best_of(sitting: Mapping[str, str], values: Mapping[str, float]) -> dict[str, float]:
    return {sitting[id_]: values[id_] for id_ in sorted(values, key=values.__getitem__)}


def _two_steps(step: Mapping[str, str], id_: str) -> tuple[str, ...]:
    if (first := step.get(id_)) is None:
        return ()
    return (first, step[first]) if first in step else (first,)


def _days_from(at: int, start: datetime, end: datetime) -> float:
    """Negative before the period, and 0 within it."""
    return (min(at - start.timestamp(), 0) + max(at + 1 - end.timestamp(), 0)) / _DAY


def _nearness(days: float) -> float:
    """People tell of things in the days after them, and less often announce them."""
    return math.exp(-days / 7) if days > 0 else math.exp(days / 3) / 2 if days else 0.0


def _tells_of(question: Question, candidate: PoolEntry) -> bool:
    """It names a time within the question's: "dentist tomorrow", said the day before."""
    if not question.periods:
        return False
    told = _periods_told(candidate.text, candidate.at, question.at.tzinfo)
    return any(
        first < end and start < last and last - first <= 7 * (end - start)
        for first, last in told
        for start, end in question.periods
    )


@lru_cache(maxsize=2000)
def _periods_told(text: str, at: int, zone: tzinfo | None) -> list[Period]:
    said = (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=at)).astimezone(zone)
    return [period for _, period in find_periods(text, said, "present")]
