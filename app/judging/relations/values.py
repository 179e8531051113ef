"""The same attribute with another figure, name or phrase."""

import re

from app.domain.comparison import is_before
from app.domain.terms import folded
from app.domain.values import Date, Name, Phrase, Quantity
from app.judging.relations.figures import Figure, are_at_odds, unmatched
from app.judging.relations.places import are_apart, place_named
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import predications, related_subjects, same_subject, translated_subject
from app.judging.relations.suspicion import Pair, Suspicion, conflict, contradiction, replacement
from app.judging.relations.wording import SELF, nested, overlap, says, topic_words, wording

_TIMES = {"date", "weekday", "clock"}
_FIGURES = "They give different figures for the same thing."
_DATES = "They give different times for the same thing."
_VALUES = "They give different values for the same thing."
_ALIKE = 0.7
_SAME_OCCASION_DAYS = 7


def _stated(statement: Statement) -> list[Figure]:
    """Its figures, less those that it gives as the old ones: "from 900 to 980", "the 9th, not the 2nd"."""
    before = r"(?:\bfrom|\bnot|instead of|\bwas|从|由|不是|原定) ?$"
    is_update = statement.is_news or not statement.is_negative
    kept = [f for f in statement.figures if not (is_update and re.search(before, statement.body[: f.span[0]]))]
    return kept if {each.kind for each in kept} == {each.kind for each in statement.figures} else statement.figures


def _is_label(figure: Figure, statement: Statement) -> bool:
    """It says which thing is meant: it is part of the subject, or of "a 5-year-old"."""
    written = statement.body[slice(*figure.span)]
    in_subject = re.search(rf"(?<![\w.]){re.escape(written)}(?![\w.])", statement.claim.subject or "", re.ASCII)
    return bool(in_subject or re.search(r"\ban? (?:\w+ )?$", statement.body[: figure.span[0]]))


def other_figure(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    old, new = unmatched(_stated(earlier), _stated(later)), unmatched(_stated(later), _stated(earlier))
    odds = [(a, b) for a in old for b in new if are_at_odds(a, b) or _is_retimed(a, b, later)]
    kinds = {a.kind for a, _ in odds}
    if not odds or earlier.is_negative or any(_is_label(a, earlier) or _is_label(b, later) for a, b in odds):
        return []
    is_time = kinds <= _TIMES
    # Where two things differ, one is the occasion of the other: 6:00 on weekdays, 9:00 on Sundays.
    if (len(odds) > 1 or {each.kind for each in old} != {each.kind for each in new}) and not later.is_news:
        return []
    if "date" in kinds and not is_time and not later.tells_of_change:
        return []
    reason = _DATES if is_time else _FIGURES
    if says("lifelong", earlier.text) and says("lifelong", later.text):
        return conflict(reason) if related_subjects(pair) and nested(*predications(pair)) else []
    if not earlier.is_state or not (later.is_state or (later.is_news and not is_time) or later.tells_of_change):
        return []
    if not later.is_news and not _holds_one(pair, *odds[0]):
        return []
    return _by_topic(pair, reason)


def _is_retimed(old: Figure, new: Figure, later: Statement) -> bool:
    """ "On Mondays", and then "moved to Thursday", which extraction has turned into a date."""
    return {old.kind, new.kind} == {"date", "weekday"} and later.tells_of_change and new == _stated(later)[-1]


def _holds_one(pair: Pair, old: Figure, new: Figure) -> bool:
    """Whether the second figure cannot be one more of the same, where nothing says that there was a change."""
    earlier, later = pair.earlier, pair.later
    if later.is_addition or later.is_negative or says("many_valued", folded(later.claim.predicate or "")):
        return False
    if old.kind not in _TIMES:
        return not (later.is_passing or earlier.is_passing)
    if not says("scheduled", later.prose.rstrip(" .")) or re.search(r"\b(?:has|have|is) an? ", later.text):
        return False
    if says("occasions", later.text) and len(later.subject - {SELF}) < 2 and not later.names:
        return (later.at - earlier.at).days <= _SAME_OCCASION_DAYS and old.kind == "clock"
    # Once a date has passed, another is that of the next time.
    today = Date(year=later.at.year, month=later.at.month, day=later.at.day, precision="day")
    is_over = isinstance(old.value, Date) and is_before(old.value, today)
    return not is_over or bool(re.search("due|deadline|launch|releas|截止|上线", later.text))


def _by_topic(pair: Pair, reason: str) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    if pair.is_bilingual:
        likeness = translated_subject(pair)
        if pair.similarity < _ALIKE or not (likeness or same_subject(pair)):
            return []
        return conflict(reason, contradiction(pair), *filter(None, [likeness]))
    old, new = predications(pair)
    if not related_subjects(pair):
        return []
    if old == new or (later.tells_of_change and new <= old and not _has_more(pair)):
        is_firm = later.is_news or (_is_particular(earlier) and not any(f.kind == "weekday" for f in later.figures))
        is_plain = later.is_news or all(_is_measure(f) for f in later.figures) or says("single_valued", later.text)
        return replacement(pair, reason, sure=is_firm and is_plain and not later.is_addition and not _has_more(pair))
    if later.is_news and (nested(old, new) or overlap(old, new) or (same_subject(pair) and earlier.subject != {SELF})):
        return conflict(reason, *([contradiction(pair, 0.5)] if pair.is_english or not nested(old, new) else []))
    is_reworded = pair.similarity >= _ALIKE + 0.1 and not _is_qualified(pair)
    return (
        conflict(reason, contradiction(pair, 0.98))
        if is_reworded and not pair.is_bilingual and _is_synonymous(pair)
        else []
    )


def _is_synonymous(pair: Pair) -> bool:
    """They differ only in how they say that something has a time or an amount."""
    old, new = (topic_words(wording("measuring").sub(" ", each.prose)) for each in (pair.earlier, pair.later))
    return old - {SELF} == new - {SELF}


def _is_qualified(pair: Pair) -> bool:
    return pair.earlier.names != pair.later.names


def _is_measure(figure: Figure) -> bool:
    return figure.kind != "code" and not (
        isinstance(figure.value, Quantity) and not figure.value.unit and figure.value.amount > 99
    )


def _is_particular(statement: Statement) -> bool:
    """ "The budget" of one note need not be that of another."""
    return SELF in statement.words or bool(statement.names) or len(statement.subject) > 1


def _has_more(pair: Pair) -> bool:
    """The earlier claim has a figure or a name of which the later says nothing."""
    earlier, later = pair.earlier, pair.later
    kinds = {"date" if each.kind == "weekday" else each.kind for each in later.figures}
    if any(("date" if each.kind == "weekday" else each.kind) not in kinds for each in earlier.figures):
        return True
    return len(earlier.figures) > len(later.figures) or any(
        not topic_words(n) <= later.all_words for n in earlier.names
    )


def other_value(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    old, new = earlier.claim.object, later.claim.object
    if not (isinstance(old, Name | Phrase) and isinstance(new, Name | Phrase)) or pair.is_bilingual:
        return []
    if earlier.is_negative or later.is_negative or later.is_addition or later.is_passing or earlier.is_passing:
        return []
    frames = [each.all_words - each.object for each in (earlier, later)]
    if frames[0] != frames[1] or nested(earlier.object, later.object) or not related_subjects(pair):
        return []
    places = [place_named(folded(each.text)) for each in (old, new)]
    if places[0] and places[1] and not are_apart(places[0], places[1]):
        return []
    frame = earlier.text.replace(folded(old.text), " ")
    if says("lifelong", frame):
        return conflict(_VALUES, contradiction(pair))
    if not (earlier.is_state and later.is_state):
        return []
    return _by_attribute(pair, frame, are_names=isinstance(old, Name) and isinstance(new, Name))


def _by_attribute(pair: Pair, frame: str, *, are_names: bool) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    predicate = folded(earlier.claim.predicate or "")
    is_copula = predicate in ("is", "是")
    # "My manager is Ines" names the manager. "My manager is tall" and "my manager likes Oslo" do not.
    if is_copula:
        is_single = says("single_valued", frame) and (are_names or not earlier.relatives)
    else:
        is_single = says("single_valued", predicate)
    if is_single and not says("many_valued", wording("single_valued").sub(" ", frame)):
        return replacement(pair, _VALUES, sure=are_names or later.is_news or bool(re.search("favou?rite|最", frame)))
    if says("many_valued", frame):
        return []
    is_noun = bool(re.search(rf"(?:'s|the|our|的) ?{re.escape(predicate)} ?(?:is|of|是)", earlier.text))
    is_located = says("usually_single", frame) and (are_names or overlap(earlier.object, later.object))
    if is_located and re.match("is|are|be", predicate) and (earlier.subject == {SELF} or earlier.entity):
        return []  # A person is on several teams.
    if ((is_noun or is_copula) and are_names) or is_located:
        return conflict(_VALUES, contradiction(pair))
    return []
