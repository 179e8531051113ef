"""One claim denies the other, says that it has ended, or states its opposite."""

import re

from app.domain.terms import folded
from app.judging.relations.figures import unmatched
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import predications, related_subjects, same_subject
from app.judging.relations.suspicion import Likeness, Pair, Suspicion, conflict, contradiction, replacement
from app.judging.relations.wording import SELF, Words, any_of, nested, overlap, says, table, topic_words, wording

_ENDED = "The later one says that this has ended."
_DENIED = "One denies what the other says."
_OPPOSED = "They say opposite things."
_RELATED = 0.4
"""The similarity of "pets" and "kitten", and more than that of "pets" and "bicycle"."""


def _gone(statement: Statement) -> tuple[Words, bool] | None:
    """The words for what has ended, and whether the wording can mean nothing else."""
    text = statement.prose
    if statement.is_negative and (found := wording("no_more").search(text)):
        clause = found[0] if statement.claim.language == "zh" else text[: found.start()]
        return topic_words(clause) - statement.subject, True
    if left := re.search("从([^,。]+?)(?:搬|换|迁|改|转|离职|辞职)", text):
        return topic_words(left[1]), True
    for name in ("stopped", "parted"):
        found = wording(name).search(text)
        if found and (not statement.is_negative or found[0] in ("no longer", "不再")):
            following = wording("clause_end").split(re.sub("^ to ", " ", text[found.end() :]))[0]
            preceding = topic_words(text[: found.start()].rpartition(",")[2]) - {SELF}
            gone = topic_words(following) - {SELF}
            return (gone, name == "stopped") if gone else (preceding - statement.subject or preceding, False)
    return None


def _is_narrower(one: Statement, other: Statement) -> bool:
    """It holds only at some hours, or for some amount or item, of which the other says nothing."""
    return any(each.kind != "date" for each in unmatched(one.figures, other.figures))


def ending(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    ended = _gone(later)
    if not ended or not earlier.is_state or earlier.is_negative or _gone(earlier) or later.claim.tense == "future":
        return []
    gone, is_plain = ended
    is_ours = later.subject == {SELF} and earlier.claim.kind == "personal" and SELF in earlier.words
    if not (related_subjects(pair) or (is_ours and not earlier.relatives and gone and gone <= earlier.object)):
        return []
    if _is_narrower(later, earlier) or later.is_passing:
        return []
    if pair.is_bilingual:
        return conflict(_ENDED, contradiction(pair)) if pair.similarity >= _RELATED else []
    if gone and gone <= earlier.words:
        verb = topic_words(folded(earlier.claim.predicate or ""))
        is_owned = bool(re.search(r"'s [\w ]+ is an? ", earlier.text))
        is_engaged = bool(verb & gone) or is_owned or says("engagement", earlier.text)
        scope = topic_words(" ".join(re.findall(r"\b(?:for|in|on|at|during|with) ([^,;]+)", later.prose)))
        is_whole = not re.search(r"\band\b|[和、,]", earlier.prose) and (earlier.object & gone or verb <= gone)
        is_unscoped = scope - {SELF} <= earlier.words or bool(re.search("replaced|favou?r of", later.text))
        is_clear = is_plain and is_engaged and is_unscoped and same_subject(pair)
        return replacement(pair, _ENDED, sure=is_clear and bool(is_whole)) + (conflict(_ENDED) if is_clear else [])
    things = gone - topic_words(folded(f"{earlier.claim.predicate or ''}"))
    if overlap(things, earlier.words - earlier.subject) or (
        not gone and same_subject(pair) and pair.similarity >= _RELATED
    ):
        is_named = not pair.is_english and overlap(gone, earlier.object) and len(gone - earlier.words) < 2
        return conflict(_ENDED) if is_named else conflict(_ENDED, contradiction(pair))
    return []


def denial(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    denials = [each for each in (earlier, later) if each.is_negative or (each is earlier and _has_stopped(each))]
    if len(denials) != 1 or not related_subjects(pair):
        return []
    [no], yes = denials, later if denials[0] is earlier else earlier
    is_habit = no.claim.tense != "past" or no.claim.language == "zh" or _has_stopped(no)
    if _is_narrower(no, yes) or says("former", yes.text) or (yes is later and _gone(yes)):
        return []
    if (
        (no.claim.time and not no.is_news and not _has_stopped(no))
        or no.is_passing
        or (yes is earlier and not yes.is_state)
    ):
        return []
    if pair.is_bilingual:
        return conflict(_DENIED, contradiction(pair)) if pair.similarity >= 0.6 else []
    denied = topic_words(wording("stopped").sub(" ", no.prose)) - no.subject - {SELF}
    if denied and denied <= yes.words and (is_habit or yes.claim.tense == "past"):
        is_exact = same_subject(pair) and len(set(predications(pair))) == 1 and not _is_narrower(yes, no)
        return replacement(pair, _DENIED, sure=is_exact and later.is_news and earlier.is_state and later.is_state)
    if not is_habit or not no.object or not same_subject(pair):
        return []
    if no.object <= yes.words:
        return conflict(_DENIED, contradiction(pair, 0.95))
    if no is earlier and no.claim.object and yes.claim.object and re.search(r"\b(?:any|no) |没有", no.text):
        return conflict(
            _DENIED, contradiction(pair, 0.95), Likeness(no.claim.object.text, yes.claim.object.text, _RELATED)
        )
    return []


def _has_stopped(statement: Statement) -> bool:
    return bool(re.search(r"\b(?:quit|stopped|gave up)\b|戒", statement.text))


def _side(sides: list[str], statement: Statement) -> tuple[int, Words] | None:
    """Which side it takes, by the longest wording that it has, and its other words."""
    found = [(index, match) for index, side in enumerate(sides) if (match := any_of(side).search(statement.prose))]
    if not found:
        return None
    index, match = max(found, key=lambda each: len(each[1][0]))
    rest = statement.prose.replace(match[0], " ")
    is_denied = says("negation", wording("no_more").sub(" 不 ", rest)) or _has_stopped(statement)
    return None if is_denied else (index, topic_words(rest) - statement.subject - {SELF})


def opposite(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    if not related_subjects(pair) or says("former", earlier.text) or says("former", later.text):
        return []
    for group in table("opposites")["group"]:
        old = _side(group["sides"], earlier)
        new = old and _side(group["sides"], later)
        if not (old and new) or old[0] == new[0] or later.claim.tense == "future":
            continue
        if group.get("whole"):
            if same_subject(pair) and earlier.is_state:
                return conflict(_OPPOSED)
        elif not (
            _is_narrower(earlier, later) or _is_narrower(later, earlier) or later.is_passing or earlier.is_passing
        ):
            if pair.is_bilingual:
                return conflict(_OPPOSED, contradiction(pair)) if pair.similarity >= _RELATED else []
            if old[1] == new[1] or (
                nested(old[1], new[1]) and (later.is_news or group.get("passes")) and not (old[1] and not new[1])
            ):
                sure = old[1] == new[1] and same_subject(pair) and earlier.is_state
                return replacement(pair, _OPPOSED, sure=sure and bool(group.get("passes") or later.is_news))
    return []
