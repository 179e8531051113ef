"""The attributes that people most often update, in their many wordings: home, employer, role, and who holds what."""

import re
from dataclasses import dataclass

from app.domain.identity import digest
from app.domain.terms import folded, terms
from app.judging.relations.places import Place, are_apart, place_at_start
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import same_subject, translated_subject
from app.judging.relations.suspicion import Likeness, Pair, Reading, Suspicion, conflict, contradiction, replacement
from app.judging.relations.wording import SELF, Words, nested, says, table, topic_words, wording

_REASONS = {
    "home": "They give different homes.",
    "employer": "They give different employers.",
    "role": "They give different jobs.",
    "holder": "They name different people for one responsibility.",
}
_UNLIKE = 0.75


@dataclass(frozen=True)
class Attribute:
    name: str
    mode: str
    """`is`, `becomes`, or `perhaps` for a wording that can mean something else."""
    owner: Words
    value: str
    rest: Words
    """What else the claim says."""
    verb: str = ""
    place: Place | None = None


def _value(name: str, written: str, statement: Statement) -> str | None:
    """The name or title with which the text starts, where it can be a value of this attribute."""
    written = written.strip(" .。了")
    if name == "role":
        return (
            written if any(found.end() == len(written) for found in wording("occupations").finditer(written)) else None
        )
    kinds = {folded(each.name): each.type for each in statement.claim.mentions}
    named = next((each for each in kinds if written.removeprefix("the ").startswith(each.removeprefix("the "))), None)
    is_chinese = statement.claim.language == "zh"
    if name == "home":
        is_place = kinds.get(named or "") == "place" or place_at_start(written)
        return named or written if is_place or (named and not says("changed", statement.text)) else None
    if name == "employer":
        is_other = (place_at_start(written) and len(named or written) < 4) or kinds.get(named or "") == "place"
        return None if is_other or says("pastimes", named or written) else named or (written if is_chinese else None)
    is_person = topic_words(written) == {SELF} or (is_chinese and len(topic_words(written)) <= 3)
    return named or (written if is_person else None)


def attributes_of(statement: Statement) -> list[Attribute]:
    if statement.is_negative or says("former", statement.text):
        return []
    found: dict[str, Attribute] = {}
    text = folded(statement.body)
    for name, modes in table("attributes").items():
        for mode, pattern in ((key, each) for key in ("becomes", "is", "perhaps") for each in modes.get(key, ())):
            match = None if name in found else re.search(pattern, text)
            if match and (value := _value(name, match["value"], statement)):
                parts = match.groupdict()
                owner = _owner(parts["owner"], statement) if "owner" in parts else statement.subject
                cue = topic_words(text[match.start() : match.end()].replace(match["value"], " "))
                rest = statement.words - owner - cue - topic_words(value) - {SELF}
                place = place_at_start(value) if name == "home" else None
                found[name] = Attribute(name, mode, owner, value, rest, parts.get("verb") or "", place)
    return [each for each in found.values() if each.owner]


def _owner(written: str, statement: Statement) -> Words:
    dates = (each for each in statement.figures if each.kind == "date")
    for date in dates:
        written = written.replace(folded(statement.body[slice(*date.span)]), " ")
    return topic_words(written) - {SELF}


def attribute_key(statement: Statement) -> str | None:
    """Equal for the claims that give one attribute of one subject, however unlike their vectors are."""
    found = attributes_of(statement)
    return digest(found[0].name, sorted(found[0].owner)) if found else None


def other_attribute_value(pair: Pair) -> list[Suspicion] | None:
    """None where the two give no attribute in common, so that other rules may look."""
    later = {each.name: each for each in attributes_of(pair.later)}
    decided = None
    for old in attributes_of(pair.earlier):
        if not (new := later.get(old.name)):
            continue
        if _same_owner(pair, old, new):
            decided = decided or _compare(pair, old, new)
        elif old.name != "holder" and (likeness := translated_subject(pair)):
            return [
                Suspicion("conflicts", each.reason, each.readings, each.likenesses).given(likeness)
                for each in _compare(pair, old, new)
            ]
    return decided


def _same_owner(pair: Pair, old: Attribute, new: Attribute) -> bool:
    if old.name != "holder":
        return same_subject(pair)
    is_labelled = any(word.isdigit() for word in old.owner & new.owner)
    return old.owner == new.owner or (nested(old.owner, new.owner) and (is_labelled or new.mode == "becomes"))


def _compare(pair: Pair, old: Attribute, new: Attribute) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    is_current = all(
        statement.is_state or (each.mode != "is" and (statement is later or statement.claim.time is None))
        for statement, each in ((earlier, old), (later, new))
    )
    is_news = new.mode == "becomes" or later.is_news
    if not is_current or later.claim.tense == "future" or later.is_passing or earlier.is_passing:
        return []
    if later.is_addition or (new.rest and not is_news and new.rest != old.rest and old.name != "role"):
        return []
    if nested(frozenset(terms(old.value)), frozenset(terms(new.value))) and (
        old.name != "role" or new.mode != "becomes"
    ):
        return []
    compare = {"home": _homes, "employer": _employers, "role": _roles, "holder": _holders}[old.name]
    return compare(pair, old, new, is_news)


def _homes(pair: Pair, old: Attribute, new: Attribute, is_news: bool) -> list[Suspicion]:
    reason = _REASONS["home"]
    if old.place and new.place:
        return replacement(pair, reason, sure=not old.rest) if are_apart(old.place, new.place) else []
    if re.search(rf"(?:from |从){re.escape(old.value)}", pair.later.text):
        return replacement(pair, reason, sure=not old.rest)
    if (new.mode == "is" and old.value in pair.later.text) or new.value in pair.earlier.text:
        return []
    # One of them may lie in the other.
    lives = "He lives in {}." if pair.is_english else "他住在{}。"
    there, here = lives.format(old.value.title()), lives.format(new.value.title())
    bar = 0.5 if is_news else 0.95
    return conflict(reason, Reading(here, there, "contradiction", bar), Reading(there, here, "contradiction", bar))


def _employers(pair: Pair, old: Attribute, new: Attribute, is_news: bool) -> list[Suspicion]:
    if pair.is_bilingual:
        # A name and its translation can embed far apart.
        differs = Likeness(old.value, new.value, at_most=_UNLIKE)
        return conflict(_REASONS["employer"], differs, *([] if new.mode == "becomes" else [contradiction(pair)]))
    are_named = old.value in pair.earlier.names and (new.value in pair.later.names or new.mode == "becomes")
    if not are_named and not is_news:
        return []
    sure = are_named and "perhaps" not in (old.mode, new.mode) and not old.rest
    return replacement(pair, _REASONS["employer"], sure=sure)


def _roles(pair: Pair, old: Attribute, new: Attribute, is_news: bool) -> list[Suspicion]:
    """One can be a doctor and a professor, so a job gives way only to a change."""
    if topic_words(old.value) == topic_words(new.value):
        return []
    if pair.is_bilingual:
        return conflict(_REASONS["role"], Likeness(old.value, new.value, at_most=_UNLIKE)) if is_news else []
    if is_news:
        return replacement(pair, _REASONS["role"], sure=not old.rest and new.mode == "becomes")
    return conflict(_REASONS["role"], contradiction(pair, 0.98)) if old.rest == new.rest else []


def _holders(pair: Pair, old: Attribute, new: Attribute, is_news: bool) -> list[Suspicion]:
    """Two people can maintain one thing, but a task has one assignee."""
    verbs = {re.sub("^led", "lead", each.verb)[:3] for each in (old, new)}
    if not is_news and (len(verbs) > 1 or says("many_valued", pair.later.text)):
        return []
    sure = (is_news or verbs == {"ass"}) and not old.rest and (new.mode == "becomes" or len(verbs) == 1)
    is_whole = old.owner == new.owner or any(word.isdigit() for word in old.owner & new.owner)
    return replacement(pair, _REASONS["holder"], sure=sure and is_whole)
