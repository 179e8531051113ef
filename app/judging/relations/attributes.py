"""The attributes that people most often update, in their many wordings: home, employer, role, and who holds what."""

import re
from dataclasses import dataclass
from functools import lru_cache

from app.domain.identity import digest
from app.domain.text.terms import folded, terms
from app.judging.relations.lexicon import SELF, Words, nested, says, table, topic_words, wording
from app.judging.relations.places import Place, are_apart, place_at_start
from app.judging.relations.statement import Statement
from app.judging.relations.subjects import same_subject
from app.judging.relations.suspicion import Pair

_REASONS = {
    "home": "They give different homes.",
    "employer": "They give different employers.",
    "role": "They give different jobs.",
    "holder": "They name different people for one responsibility.",
}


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
    if re.search(r"\d", named or written):
        return None  # A ticket is assigned, and is no assignee.
    is_person = topic_words(written) == {SELF} or (is_chinese and len(topic_words(written)) <= 3)
    return named or (written if is_person else None)


@lru_cache(maxsize=4096)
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


def other_attribute_value(pair: Pair) -> str | None:
    """Why the later claim replaces the earlier, if it does."""
    later = {each.name: each for each in attributes_of(pair.later)}
    for old in attributes_of(pair.earlier):
        if (new := later.get(old.name)) and _same_owner(pair, old, new) and _gives_way(pair, old, new):
            return _REASONS[old.name]
    return None


def _same_owner(pair: Pair, old: Attribute, new: Attribute) -> bool:
    if old.name != "holder":
        return same_subject(pair)
    is_labelled = any(word.isdigit() for word in old.owner & new.owner)
    return old.owner == new.owner or (is_labelled and nested(old.owner, new.owner))


def _gives_way(pair: Pair, old: Attribute, new: Attribute) -> bool:
    earlier, later = pair.earlier, pair.later
    is_current = all(
        statement.is_state or (each.mode != "is" and (statement is later or statement.claim.time is None))
        for statement, each in ((earlier, old), (later, new))
    )
    is_news = new.mode == "becomes" or later.is_news
    if not is_current or later.claim.tense == "future" or later.is_addition or old.rest or (new.rest and not is_news):
        return False
    values = frozenset(terms(old.value)), frozenset(terms(new.value))
    if old.name == "role":
        # One can be a doctor and a professor, so a job gives way only to a change.
        return new.mode == "becomes" and values[0] != values[1] and not pair.is_bilingual
    if nested(*values):
        return False
    if old.name == "home":
        return _is_elsewhere(pair, old, new)
    if pair.is_bilingual:
        return False
    if old.name == "employer":
        are_named = old.value in earlier.names and (new.value in later.names or new.mode == "becomes")
        return are_named and "perhaps" not in (old.mode, new.mode)
    # Two people can maintain one thing, but a task has one assignee.
    verbs = {re.sub("^led", "lead", each.verb)[:3] for each in (old, new)}
    return (is_news or verbs == {"ass"}) and (new.mode == "becomes" or len(verbs) == 1)


def _is_elsewhere(pair: Pair, old: Attribute, new: Attribute) -> bool:
    """A move to Hackney does not end living in London."""
    if old.place and new.place:
        return are_apart(old.place, new.place)
    return bool(re.search(rf"(?:from |从){re.escape(old.value)}", pair.later.text))
