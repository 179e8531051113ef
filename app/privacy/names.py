"""Whether a name belongs to the user's own life, by what else the namespace holds."""

import re
from collections.abc import Iterable
from typing import Literal

from app.domain.terms import has_han, simplified
from app.privacy.cues import has, has_around, is_well_known, name_key, pattern
from app.privacy.wording import everyday_parts, private_parts
from app.store.privacy import Remembered

NameKind = Literal["person", "thing", "common", "public"]
"""`common` is no proper name. `public` is so widely known that it is private only as a code name."""

_CAPITALISED = re.compile(r"[^\W\d_a-z][\w'’-]*(?: [^\W\d_a-z][\w'’-]*)*")
_TITLES = frozenset({"dr", "mr", "mrs", "ms", "miss", "prof", "aunt", "uncle", "project"})
_NO_NAMES = frozenset({"the", "and", "for", "you", "new", "may", "银行", "公司", "大学", "科技", "集团", "医院"})
_AUDIENCE_REACH = 24


def contains(text: str, name: str) -> bool:
    """Whole words, except in Chinese, which has no spaces to tell them by."""
    key = name_key(name)
    if has_han(key):
        return key.replace(" ", "") in name_key(text).replace(" ", "")
    return bool(key) and re.search(rf"(?<![a-z\d]){re.escape(key)}(?![a-z\d])", name_key(text)) is not None


def short_forms(name: str) -> list[str]:
    """What those who know someone or something call them: a first name, a surname, a firm's first word."""
    key = name_key(name)
    if has_han(key):
        forms = [key[-2:], key[:2]] if 3 <= len(key) <= 4 else re.findall(r"^(..+?)(?:科技|有限|公司|集团)", key)
    else:
        words = key.split()
        forms = [word for word in (*words[:1], *words[1:][-2:]) if len(word) > 2] if 1 < len(words) <= 4 else []
    return [form for form in forms if not is_well_known(form) and form not in _NO_NAMES]


def is_listed(name: str, listed: Iterable[str]) -> bool:
    """It is a speaker or on the private list, in full or in part."""
    return any(contains(name, other) or contains(other, name) for other in listed)


def _called_by_short_form(text: str, name: str) -> bool:
    """A lone "Anna" may be Anna Karina; "Anna Schmidt" is not."""
    forms, own = short_forms(name), set(name_key(name).split()) | _TITLES
    if has_han(name):
        return any(contains(text, form) for form in forms)
    for run in _CAPITALISED.finditer(text):
        words = name_key(run[0]).split()
        # The first word of a sentence has its capital anyway: "Call Anna".
        readings = [words, words[1:]] if not re.search(r"\w", text[: run.start()]) else [words]
        if any(set(reading) <= own and set(reading) & set(forms) for reading in readings):
            return True
    return False


def only_as_audience(text: str, name: str) -> bool:
    """The user watched it, read it or flew there, which anyone can."""
    before, found, after = text.partition(simplified(name))
    if not found or has(text, "secrecy") or after.startswith(("'s", "’s")):
        return False
    lead_in = before[-_AUDIENCE_REACH:].rstrip(' "“《*')
    return any(cue.end() == len(lead_in) for cue in pattern("audience").finditer(lead_in.lower()))


def is_everyday_matter(name: str, memories: Iterable[Remembered]) -> bool:
    """After "Moonrake slipped again", Moonrake is more likely the user's project than a public product."""
    parts = (part for memory in memories for part in everyday_parts(memory))
    return any(contains(part, name) and not only_as_audience(part, name) for part in parts)


def occurs_privately(name: str, kind: NameKind, memories: Iterable[Remembered]) -> bool:
    return any(_occurs_in(memory, name, kind) for memory in memories)


def _occurs_in(memory: Remembered, name: str, kind: NameKind) -> bool:
    if kind == "public" and not has_around(memory.text, "code_name", name):
        return False  # A widely known name can be in thousands of memories.
    parts = private_parts(memory, [name], of_a_person=kind == "person")
    if kind == "public":
        return any(has_around(part, "code_name", name) for part in parts)
    if kind == "common":
        return any(
            contains(part, name) and (has(part, "health", "affairs", "secrecy") or name in part[1:]) for part in parts
        )
    if memory.origin == "user" and has_around(memory.text, "informant", name):
        return True
    if kind == "person":
        return any(contains(part, name) or _called_by_short_form(part, name) for part in parts + everyday_parts(memory))
    return any(
        not only_as_audience(part, name) if contains(part, name) else _called_by_short_form(part, name)
        for part in parts
    )
