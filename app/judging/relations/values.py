"""The same attribute with another figure, name or phrase."""

import re

from app.domain.logic.comparison import is_before
from app.domain.text.terms import folded
from app.domain.values import Date, Name, Phrase, Quantity
from app.judging.relations.figures import Figure, are_at_odds, unmatched
from app.judging.relations.lexicon import SELF, nested, says, topic_words, wording
from app.judging.relations.places import are_apart, place_named
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import predications, related_subjects
from app.judging.relations.suspicion import Pair

_TIMES = {"date", "weekday", "clock"}
_FIGURES = "They give different figures for the same thing."
_DATES = "They give different times for the same thing."
_VALUES = "They give different values for the same thing."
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


def other_figure(pair: Pair) -> str | None:
    earlier, later = pair.earlier, pair.later
    if not (earlier.figures and later.figures and earlier.is_state) or earlier.is_negative or pair.is_bilingual:
        return None
    old, new = unmatched(_stated(earlier), _stated(later)), unmatched(_stated(later), _stated(earlier))
    odds = [(a, b) for a in old for b in new if are_at_odds(a, b) or _is_retimed(a, b, later)]
    if not odds or any(_is_label(a, earlier) or _is_label(b, later) for a, b in odds) or says("lifelong", earlier.text):
        return None
    kinds = {a.kind for a, _ in odds}
    is_time = kinds <= _TIMES
    # Where two things differ, one is the occasion of the other: 6:00 on weekdays, 9:00 on Sundays.
    is_one = len(odds) == 1 and {each.kind for each in old} == {each.kind for each in new}
    if not later.is_news and not (is_one and _holds_one(pair, *odds[0])):
        return None
    if "date" in kinds and not is_time and not later.tells_of_change:
        return None
    is_current = later.is_state or (later.is_news and not is_time) or later.tells_of_change
    return (_DATES if is_time else _FIGURES) if is_current and _is_same_matter(pair) else None


def _is_retimed(old: Figure, new: Figure, later: Statement) -> bool:
    """ "On Mondays", and then "moved to Thursday", which extraction has turned into a date."""
    return {old.kind, new.kind} == {"date", "weekday"} and later.tells_of_change and new == _stated(later)[-1]


def _holds_one(pair: Pair, old: Figure, new: Figure) -> bool:
    """Whether the second figure cannot be one more of the same, where nothing says that there was a change."""
    earlier, later = pair.earlier, pair.later
    if later.is_addition or later.is_negative or says("many_valued", folded(later.claim.predicate or "")):
        return False
    if old.kind not in _TIMES:
        return True
    if not says("scheduled", later.prose.rstrip(" .")) or re.search(r"\b(?:has|have|is) an? ", later.text):
        return False
    if says("occasions", later.text) and len(later.subject - {SELF}) < 2 and not later.names:
        return (later.at - earlier.at).days <= _SAME_OCCASION_DAYS and old.kind == "clock"
    # Once a date has passed, another is that of the next time.
    today = Date(year=later.at.year, month=later.at.month, day=later.at.day, precision="day")
    is_over = isinstance(old.value, Date) and is_before(old.value, today)
    return not is_over or bool(re.search("due|deadline|launch|releas|截止|上线", later.text))


def _is_same_matter(pair: Pair) -> bool:
    earlier, later = pair.earlier, pair.later
    if not related_subjects(pair) or later.is_addition or _has_more(pair):
        return False
    old, new = predications(pair)
    if old != new and not (later.tells_of_change and new <= old):
        return False
    is_firm = _is_particular(earlier) and not any(each.kind == "weekday" for each in later.figures)
    is_plain = all(map(_is_measure, later.figures)) or says("single_valued", later.text)
    return later.is_news or (is_firm and is_plain)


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


def other_value(pair: Pair) -> str | None:
    earlier, later = pair.earlier, pair.later
    old, new = earlier.claim.object, later.claim.object
    if not (isinstance(old, Name | Phrase) and isinstance(new, Name | Phrase)) or pair.is_bilingual:
        return None
    if earlier.is_negative or later.is_negative or later.is_addition or not (earlier.is_state and later.is_state):
        return None
    frames = [each.all_words - each.object for each in (earlier, later)]
    if frames[0] != frames[1] or nested(earlier.object, later.object) or not related_subjects(pair):
        return None
    places = [place_named(folded(each.text)) for each in (old, new)]
    if places[0] and places[1] and not are_apart(places[0], places[1]):
        return None
    frame = earlier.text.replace(folded(old.text), " ")
    are_names = isinstance(old, Name) and isinstance(new, Name)
    is_sure = are_names or later.is_news or re.search("favou?rite|最", frame)
    return _VALUES if is_sure and _is_single_valued(earlier, frame, are_names=are_names) else None


def _is_single_valued(statement: Statement, frame: str, *, are_names: bool) -> bool:
    if says("lifelong", frame) or says("many_valued", wording("single_valued").sub(" ", frame)):
        return False
    predicate = folded(statement.claim.predicate or "")
    # "My manager is Ines" names the manager. "My manager is tall" and "my manager likes Oslo" do not.
    if predicate in ("is", "是"):
        return says("single_valued", frame) and (are_names or not statement.relatives)
    return says("single_valued", predicate)
