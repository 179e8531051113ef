"""One claim says the same as the other, or the same and more."""

import re

from app.domain.terms import folded, has_han
from app.domain.values import Quantity
from app.judging.relations.figures import Figure, unmatched
from app.judging.relations.places import place_named
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import predications, same_subject
from app.judging.relations.suspicion import Entailment, Pair, Suspicion
from app.judging.relations.wording import SELF, overlap, says, topic_words

_PARAPHRASE = 0.6
_NEARLY_THE_SAME = 0.93
_PER_WORD = 0.06
_ENTAILED = 0.8
_SAME = "It says the same in other words."


def _figures(statement: Statement) -> list[Figure]:
    """Chinese says "one" where English says "a"."""
    return [f for f in statement.figures if not (isinstance(f.value, Quantity) and f.value.text == "一")]


def _has_names(statement: Statement, other: Statement) -> bool:
    """Whether it has each name of the other. A name in another script is left to the models."""
    places = {place_named(name) for name in statement.names}
    aliases = other.subject if statement.entity and statement.entity == other.entity else frozenset()
    for name in other.names:
        if place := place_named(name):
            if place not in places and name not in statement.text:
                return False
        elif statement.claim.language == other.claim.language and not has_han(name):
            if not topic_words(name) - aliases <= statement.all_words:
                return False
        elif statement.claim.language == other.claim.language and name[:2] not in statement.text:
            return False
    return True


def _covers(statement: Statement, other: Statement) -> bool:
    return not unmatched(_figures(other), statement.figures) and _has_names(statement, other)


def _are_meant_alike(pair: Pair) -> bool:
    one, other = pair.earlier, pair.later
    if (one.claim.ended, one.claim.hedged) != (other.claim.ended, other.claim.hedged):
        return False
    if says("tentative", one.text) != says("tentative", other.text):
        return False
    return says("negation", one.text) == says("negation", other.text)


def _may_be_two_events(pair: Pair) -> bool:
    """ "I went running" and, a week later, "I went for a run"."""
    are_undated = all(
        each.claim.tense == "past" and each.claim.kind != "world" and not any(f.kind == "date" for f in each.figures)
        for each in (pair.earlier, pair.later)
    )
    is_once = re.search("born|grew up|graduated|studied|married|出生|长大|毕业", pair.earlier.text + pair.later.text)
    return are_undated and not is_once and pair.earlier.at.date() != pair.later.at.date()


def _are_swapped(pair: Pair) -> bool:
    """The same words with the names, or the figures, in each other's places."""
    one, other = pair.earlier, pair.later
    if one.words != other.words:
        return False
    kinds = [each.kind for each in one.figures]
    if len(set(kinds)) < len(kinds) and any(
        unmatched([a], [b]) for a, b in zip(one.figures, other.figures, strict=False)
    ):
        return True
    same_verb = folded(one.claim.predicate or "") == folded(other.claim.predicate or "")
    return not pair.is_english and same_verb and bool(one.object) and one.object == other.subject


def restatement(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    if pair.similarity < _PARAPHRASE or not _are_meant_alike(pair) or _may_be_two_events(pair) or _are_swapped(pair):
        return []
    onward = Entailment(later.spoken, earlier.spoken, _ENTAILED)
    back = Entailment(earlier.spoken, later.spoken, _ENTAILED)
    found = []
    if _covers(earlier, later) and _covers(later, earlier):
        found += _paraphrase(pair, onward, back)
    old, new = predications(pair)
    if same_subject(pair) and not earlier.is_negative and min(len(old), len(new)) > 1:
        if old <= new and _covers(later, earlier):
            found.append(Suspicion("details", "It says the same, and more.", (onward,)))
        elif new <= old and _covers(earlier, later):
            found.append(Suspicion("generalises", "It says the same, and more.", (back,)))
    return found


def _is_worth_reading(pair: Pair) -> bool:
    """Talk is full of sentences that are somewhat alike. The more words differ, the closer the vectors must be."""
    one, other = pair.earlier, pair.later
    if not (same_subject(pair) or overlap(one.all_words, other.all_words)):
        return False
    differing = len((one.words ^ other.words) - {SELF})
    has_value = bool(one.figures) or bool(one.names - {folded(one.claim.subject or "")})
    needed = _PARAPHRASE + _PER_WORD * (differing - 2 * has_value)
    return pair.similarity >= min(needed, _NEARLY_THE_SAME) and (
        has_value or "opinion" not in (one.claim.kind, other.claim.kind)
    )


def _paraphrase(pair: Pair, onward: Entailment, back: Entailment) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    if earlier.text == later.text:
        return [Suspicion("restates", _SAME)]
    if earlier.relatives and later.relatives and earlier.relatives != later.relatives:
        return []
    is_worth_reading = (earlier.is_note and later.is_note) or _is_worth_reading(pair)
    return [Suspicion("restates", _SAME, (onward, back))] if is_worth_reading else []
