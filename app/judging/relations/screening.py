"""Which of a new memory's pairs the model reads for a conflict that no rule has a name for."""

from collections.abc import Sequence

from app.judging.relations.changes import is_announced_change
from app.judging.relations.figures import are_at_odds, unmatched
from app.judging.relations.lexicon import SELF, overlap, says
from app.judging.relations.subjects import are_namesakes, are_other_subjects, related_subjects, same_subject
from app.judging.relations.suspicion import Clash, Pair, Suspicion

_MOST_READ = 2
_TO_ASK = 0.5
_TO_ASK_AGAINST_ODDS = 0.9
_TO_REPLACE = 0.98
_RELATED = 0.15
_ALIKE = 0.35
_CLOSE = 0.5
_NEARLY_THE_SAME = 0.95
_CROWD = 3
_AS_NEAR = 0.1
_CHANGE = "The later one tells of a change."


def worth_reading(pairs: Sequence[Pair]) -> dict[Pair, list[Suspicion]]:
    best: dict[tuple[str, str], Pair] = {}
    for pair in sorted(filter(_may_conflict, pairs), key=_promise, reverse=True):
        best.setdefault(pair.as_said, pair)
    ranked = list(best.values())
    return {pair: _suspicions(pair) for pair in ranked[:_MOST_READ] if not _is_one_of_many(pair, ranked)}


def _suspicions(pair: Pair) -> list[Suspicion]:
    bar = _TO_ASK_AGAINST_ODDS if _is_unlikely(pair) else _TO_ASK
    question = Suspicion("conflicts", _reason(pair), (Clash(*pair.as_said, bar),))
    if is_announced_change(pair):
        return [Suspicion("replaces", _CHANGE, (Clash(*pair.as_said, _TO_REPLACE),)), question]
    return [question]


def _is_unlikely(pair: Pair) -> bool:
    """Talk, a plan, a stopgap, a rewording, one more of a kind, or somebody else's affair."""
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_note and later.is_note) or says("passing", later.context):
        return True
    if says("tentative", earlier.context) != says("tentative", later.context):
        return True
    is_reworded = pair.similarity >= _NEARLY_THE_SAME and earlier.names == later.names
    if is_reworded and not (_is_turn(pair) or _differ_in_figure(pair)) and earlier.words != later.words:
        return True
    is_anothers = earlier.relatives != later.relatives and SELF in earlier.subject | later.subject
    if is_anothers and not overlap(earlier.subject, later.all_words) and not overlap(later.subject, earlier.all_words):
        return bool(earlier.relatives and later.relatives) or {SELF} in (earlier.subject, later.subject)
    return later.is_addition and not (later.tells_of_change or _differ_in_figure(pair))


def _reason(pair: Pair) -> str:
    if _differ_in_figure(pair):
        return "They give different figures or times for the same thing."
    return _CHANGE if pair.later.is_news else "It seems that they cannot both be true."


def _differ_in_figure(pair: Pair) -> bool:
    return any(are_at_odds(old, new) for old in pair.earlier.figures for new in pair.later.figures)


def _is_turn(pair: Pair) -> bool:
    """Something in the wording sets the later against the earlier."""
    return pair.later.is_news or pair.later.claim.ended or pair.later.is_negative != pair.earlier.is_negative


def _shares_words(pair: Pair) -> bool:
    return overlap(pair.earlier.all_words, pair.later.all_words)


def _promise(pair: Pair) -> float:
    return pair.similarity + 0.1 * (2 * related_subjects(pair) + _shares_words(pair) + _differ_in_figure(pair))


def _may_conflict(pair: Pair) -> bool:
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_lasting and earlier.is_comparable and later.is_comparable) or earlier.text == later.text:
        return False
    is_near = _are_near_notes(pair) if earlier.is_note and later.is_note else _is_pointed(pair)
    if not is_near or are_namesakes(pair) or are_other_subjects(pair) or _has_same_figures(pair):
        return False
    if _are_of_two_days(pair):
        return False
    is_history = later.happened_before(earlier.at) and later.claim.kind != "world"
    return not is_history or later.is_news or _differ_in_figure(pair)


def _are_of_two_days(pair: Pair) -> bool:
    """Each tells of the day on which it was said."""
    both = (pair.earlier, pair.later)
    return all(says("today", each.context) for each in both) and pair.earlier.at.date() != pair.later.at.date()


def _are_near_notes(pair: Pair) -> bool:
    if pair.similarity >= _ALIKE or _shares_words(pair):
        return True
    is_ours = pair.earlier.claim.kind == "personal" and pair.later.claim.kind != "opinion"
    return (_is_turn(pair) and (is_ours or related_subjects(pair))) or (is_ours and pair.similarity >= _RELATED)


def _is_pointed(pair: Pair) -> bool:
    """Talk is full of sentences that are somewhat alike, so there the claims themselves must give cause."""
    earlier, later = pair.earlier, pair.later
    if pair.similarity < _CLOSE or not (earlier.is_state and earlier.is_terse and related_subjects(pair)):
        return False
    is_opposed = later.tells_of_change or later.claim.ended or later.is_negative != earlier.is_negative
    has_topic = overlap(earlier.words - earlier.subject, later.words)
    return earlier.is_asserted and later.is_asserted and ((has_topic and is_opposed) or _differ_in_figure(pair))


def _has_same_figures(pair: Pair) -> bool:
    """The model takes one figure in two notations for two figures."""
    earlier, later = pair.earlier, pair.later
    if not earlier.figures or unmatched(earlier.figures, later.figures) or unmatched(later.figures, earlier.figures):
        return False
    written = [earlier.body[slice(*each.span)] for each in earlier.figures]
    is_reworded = not all(each in earlier.sentence and each in later.sentence for each in written)
    return is_reworded and not _is_turn(pair) and later.names <= earlier.names


def _is_one_of_many(pair: Pair, ranked: Sequence[Pair]) -> bool:
    """Several memories like the new one already stand side by side, so it is one more of a list."""
    least = max(pair.similarity - _AS_NEAR, _CLOSE)
    rivals = [other for other in ranked if other.similarity >= least and same_subject(other) >= same_subject(pair)]
    return len(rivals) > _CROWD and not _is_turn(pair)
