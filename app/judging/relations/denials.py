"""One claim denies the other, says that it has ended, or states its opposite."""

import re

from app.domain.text.terms import folded
from app.judging.relations.figures import unmatched
from app.judging.relations.lexicon import SELF, Words, any_of, says, table, topic_words, wording
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import predications, same_subject
from app.judging.relations.suspicion import Pair

_ENDED = "The later one says that this has ended."
_DENIED = "One denies what the other says."
_OPPOSED = "They say opposite things."


def _gone(statement: Statement) -> Words:
    """The words for what has ended, where the wording can mean nothing else."""
    text = statement.prose
    if statement.is_negative and (found := wording("no_more").search(text)):
        clause = found[0] if statement.claim.language == "zh" else text[: found.start()]
        return topic_words(clause) - statement.subject
    if left := re.search("从([^,。]+?)(?:搬|换|迁|改|转|离职|辞职)", text):
        return topic_words(left[1])
    found = wording("stopped").search(text)
    if found and (not statement.is_negative or found[0] in ("no longer", "不再")):
        return topic_words(wording("clause_end").split(re.sub("^ to ", " ", text[found.end() :]))[0]) - {SELF}
    return frozenset()


def _is_narrower(one: Statement, other: Statement) -> bool:
    """It holds only at some hours, or for some amount or item, of which the other says nothing."""
    return any(each.kind != "date" for each in unmatched(one.figures, other.figures))


def ending(pair: Pair) -> str | None:
    earlier, later = pair.earlier, pair.later
    if not (same_subject(pair) and earlier.is_state) or earlier.is_negative or later.claim.tense == "future":
        return None
    gone = _gone(later)
    if not gone or not gone <= earlier.words or _gone(earlier) or _is_narrower(later, earlier):
        return None
    verb = topic_words(folded(earlier.claim.predicate or ""))
    is_engaged = verb & gone or re.search(r"'s [\w ]+ is an? ", earlier.text) or says("engagement", earlier.text)
    is_whole = not re.search(r"\band\b|[和、,]", earlier.prose) and (earlier.object & gone or verb <= gone)
    scope = topic_words(" ".join(re.findall(r"\b(?:for|in|on|at|during|with) ([^,;]+)", later.prose)))
    is_unscoped = scope - {SELF} <= earlier.words or re.search("replaced|favou?r of", later.text)
    return _ENDED if is_engaged and is_whole and is_unscoped else None


def _is_news_of_same(pair: Pair) -> bool:
    earlier, later = pair.earlier, pair.later
    is_narrower = _is_narrower(earlier, later) or _is_narrower(later, earlier)
    return same_subject(pair) and earlier.is_state and not is_narrower and later.claim.tense != "future"


def denial(pair: Pair) -> str | None:
    earlier, later = pair.earlier, pair.later
    if earlier.is_negative == later.is_negative or not (later.is_news and later.is_state and _is_news_of_same(pair)):
        return None
    old, new = predications(pair)
    return _DENIED if old and old == new and not _gone(earlier) else None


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


def opposite(pair: Pair) -> str | None:
    if pair.is_bilingual or not _is_news_of_same(pair) or says("former", pair.later.text):
        return None
    for group in table("opposites")["group"]:
        old = _side(group["sides"], pair.earlier)
        new = old and _side(group["sides"], pair.later)
        if old and new and old[0] != new[0] and old[1] == new[1] and (group.get("passes") or pair.later.is_news):
            return _OPPOSED
    return None
