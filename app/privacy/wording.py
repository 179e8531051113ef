"""What a sentence's own words say about whether it is private. The extractor's `kind` can be wrong."""

import re
from collections.abc import Iterable

from app.domain.sentences import sentence_spans
from app.domain.terms import simplified
from app.privacy.cues import has, pattern
from app.privacy.details import identifying_detail
from app.store.privacy import Remembered

_TITLE = re.compile(r"《[^《》]*》")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_PLACEHOLDER = "Name"


def without_names(text: str, names: Iterable[str]) -> str:
    """The text without hedges and without these names, whose words ("My Fair Lady") would be taken for cues."""
    text = _TITLE.sub(_PLACEHOLDER, simplified(text))
    for name in sorted(names, key=len, reverse=True):
        if " " in name and all(not word.islower() or len(word) <= 4 for word in name.split()) and name[0].isupper():
            last = name.split()[-1]
            text = text if last.islower() else text.replace(name, _PLACEHOLDER)
    return pattern("hedge").sub("", text)


def private_sign(text: str, names: Iterable[str] = ()) -> str | None:
    """Why the text is private, whoever it is about."""
    if detail := identifying_detail(text):
        return f"it holds {detail}"
    bare = without_names(text, names)
    if has(bare, "self", "circle"):
        return "it is about the user or someone close to them"
    return "it is marked as confidential" if has(bare, "secrecy") else None


def is_sensitive(text: str, names: Iterable[str] = ()) -> bool:
    """It touches on health, money, work or home, and not as a textbook would."""
    bare = without_names(text, names)
    return has(bare, "affairs") or (has(bare, "health") and not has(bare, "general_knowledge"))


def _is_private(text: str, names: Iterable[str]) -> bool:
    return private_sign(text, names) is not None or (is_sensitive(text, names) and not has(text, "encyclopaedic"))


def _without_public_report(text: str, names: Iterable[str]) -> str:
    """In "my doctor said that Chopin was born in Poland", Chopin is no part of the user's life."""
    for marker in pattern("report").finditer(text):
        reported = text[marker.end() :]
        if has(reported, "encyclopaedic") and not private_sign(reported, names) and not is_sensitive(reported, names):
            return text[: marker.end()]
    return text


def private_parts(memory: Remembered, names: Iterable[str] = ()) -> list[str]:
    """The pieces of a memory that are about the user's own life, in Simplified script."""
    names = [*names, *(claim.subject for claim in memory.claims if claim.kind == "world" and claim.subject)]
    prose = _COMMENT.sub(" ", memory.text)
    clauses = [
        clause for start, end in sentence_spans(prose, len(prose) + 1) for clause in re.split("；|; ", prose[start:end])
    ]
    parts = [clause for clause in clauses if _is_private(clause, names)]
    parts += [claim.text for claim in memory.claims if claim.kind == "personal"]
    comments = _COMMENT.findall(memory.text)
    return [*(_without_public_report(simplified(part), names) for part in parts), *map(simplified, comments)]
