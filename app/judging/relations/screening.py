"""Which of a new memory's pairs the model reads for a conflict that no rule has a name for."""

from collections.abc import Sequence

from app.judging.relations.figures import are_at_odds, unmatched
from app.judging.relations.subjects import are_namesakes, are_other_subjects, related_subjects
from app.judging.relations.suspicion import Clash, Pair, Suspicion
from app.judging.relations.wording import SELF, overlap

_MOST_READ = 2
_TO_ASK = 0.6
_TO_ASK_IN_TALK = 0.9
"""Of the pairs that talk offers, far fewer are conflicts."""
_RELATED = 0.2
_ALIKE = 0.45
_CROWD = 3
_AS_NEAR = 0.1


def worth_reading(pairs: Sequence[Pair]) -> list[list[Suspicion]]:
    """For each pair, its suspicion or none."""
    ranked = sorted(filter(_may_conflict, pairs), key=_promise, reverse=True)
    best: dict[tuple[str, str], Pair] = {}
    for pair in ranked:
        best.setdefault(pair.as_said, pair)
    chosen = [pair for pair in list(best.values())[:_MOST_READ] if not _is_one_of_many(pair, pairs)]
    return [[_suspicion(pair)] if pair in chosen else [] for pair in pairs]


def _suspicion(pair: Pair) -> Suspicion:
    bar = _TO_ASK if pair.earlier.is_note and pair.later.is_note else _TO_ASK_IN_TALK
    return Suspicion("conflicts", _reason(pair), (Clash(*pair.as_said, bar),))


def _reason(pair: Pair) -> str:
    if _differ_in_figure(pair):
        return "They give different figures or times for the same thing."
    if pair.later.is_news:
        return "The later one tells of a change."
    return "It seems that they cannot both be true."


def _differ_in_figure(pair: Pair) -> bool:
    return any(are_at_odds(old, new) for old in pair.earlier.figures for new in pair.later.figures)


def _is_turn(pair: Pair) -> bool:
    """Something in the wording sets the later against the earlier."""
    return pair.later.is_news or pair.later.is_negative != pair.earlier.is_negative


def _shares_words(pair: Pair) -> bool:
    return overlap(pair.earlier.all_words, pair.later.all_words)


def _promise(pair: Pair) -> float:
    return pair.similarity + 0.1 * (related_subjects(pair) + _shares_words(pair) + _differ_in_figure(pair))


def _may_conflict(pair: Pair) -> bool:
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_comparable and later.is_comparable and earlier.is_lasting) or earlier.text == later.text:
        return False
    if are_namesakes(pair) or are_other_subjects(pair) or _has_same_figures(pair):
        return False
    if later.happened_before(earlier.at) and not later.is_news and later.claim.kind != "world":
        return False
    if earlier.is_note and later.is_note:
        is_linked = _shares_words(pair) or _is_turn(pair) or related_subjects(pair)
        return pair.similarity >= (_RELATED if is_linked else _ALIKE) or _shares_words(pair)
    if not (earlier.is_state and earlier.is_terse and earlier.is_asserted and later.is_asserted):
        return False
    topic = overlap(earlier.words - earlier.subject, later.words - {SELF})
    is_pointed = later.tells_of_change or later.claim.ended or later.is_negative != earlier.is_negative
    return pair.similarity >= _ALIKE and related_subjects(pair) and ((topic and is_pointed) or _differ_in_figure(pair))


def _has_same_figures(pair: Pair) -> bool:
    """The model takes one figure in two notations for two figures."""
    earlier, later = pair.earlier, pair.later
    if not earlier.figures or unmatched(earlier.figures, later.figures) or unmatched(later.figures, earlier.figures):
        return False
    is_reworded = any(
        earlier.body[slice(*old.span)] not in later.sentence or earlier.body[slice(*old.span)] not in earlier.sentence
        for old in earlier.figures
    )
    return is_reworded and not _is_turn(pair) and later.names <= earlier.names


def _is_one_of_many(pair: Pair, pairs: Sequence[Pair]) -> bool:
    """Several memories like the new one already stand side by side, so it is one more of a list."""
    rivals = {
        other.earlier.memory + other.later.memory
        for other in pairs
        if (other.later is pair.later or other.earlier is pair.earlier)
        and other.similarity >= max(pair.similarity - _AS_NEAR, _ALIKE)
    }
    return len(rivals) > _CROWD and not _is_turn(pair)
