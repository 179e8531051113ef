"""What a sentence's own words say about whether it is private. The extractor's `kind` can be wrong."""

import re
from collections.abc import Iterable

from app.domain.claims import Claim
from app.domain.sentences import sentence_spans
from app.domain.terms import simplified
from app.privacy.cues import has, pattern
from app.privacy.details import identifying_detail
from app.store.privacy import Remembered, Statement

_TITLE = re.compile(r"《[^《》]*》")
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.DOTALL)
_CLAUSE_END = re.compile(r"(?:；|; )(?![^(（]{0,200}[)）])")
LIFE_DATES = re.compile(r"[(（][^)）]{0,200}\d{3}[^)）]{0,200}[)）]")
"""Years in brackets, which are an encyclopaedia's habit."""
_LABEL_END = re.compile("：|: ")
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


def is_encyclopaedic(claim: Claim | Statement) -> bool:
    """A predicate such as "born in" says so itself. After "is a" or "won", the rest of the sentence does."""
    predicate = simplified(claim.predicate or "")
    if has(predicate, "encyclopaedic") or (claim.subject and has(simplified(claim.text), "on_record")):
        return True
    rest = claim.text.replace(claim.subject, "") if claim.subject and not claim.subject.islower() else claim.text
    return (not predicate or has(predicate, "linking")) and has(simplified(rest), "encyclopaedic")


def _is_private(text: str, names: Iterable[str]) -> bool:
    if private_sign(text, names):
        return True
    lead_in = _LABEL_END.split(text)[0]
    return any(is_sensitive(part, names) and not has(part, "encyclopaedic") for part in {text, lead_in})


def _without_public_report(text: str, names: Iterable[str], *, after_label: bool) -> str:
    """In "my doctor said that Chopin was born in Poland", Chopin is no part of the user's life."""
    for marker in [*pattern("report").finditer(text), *(_LABEL_END.finditer(text) if after_label else [])]:
        reported = text[marker.end() :]
        if has(reported, "encyclopaedic") and not private_sign(reported, names) and not is_sensitive(reported, names):
            return text[: marker.end()]
    return text


def _clauses(memory: Remembered) -> list[str]:
    prose = simplified(_COMMENT.sub(" ", memory.text))
    sentences = (prose[start:end] for start, end in sentence_spans(prose, len(prose) + 1))
    return [clause for sentence in sentences for clause in _CLAUSE_END.split(sentence)]


def private_parts(memory: Remembered, names: Iterable[str] = (), *, of_a_person: bool = False) -> list[str]:
    """The pieces of a memory that are about the user's own life, in Simplified script.

    A label such as "For the hearing:" does not clear the person whom it introduces.
    """
    names = [*names, *(claim.subject for claim in memory.claims if claim.kind == "world" and claim.subject)]
    parts = [clause for clause in _clauses(memory) if _is_private(clause, names)]
    parts += [simplified(claim.text) for claim in memory.claims if claim.kind == "personal" or claim.subject == "user"]
    trimmed = [_without_public_report(part, names, after_label=not of_a_person) for part in parts]
    return trimmed + [simplified(comment) for comment in _COMMENT.findall(memory.text)]


def everyday_parts(memory: Remembered) -> list[str]:
    """The user's own words that are not plainly private, but that no reference work would hold: "Lunch with Ivo"."""
    if memory.origin != "user":
        return []
    statements = [claim for claim in memory.claims if claim.kind == "world"]
    others = [simplified(claim.text) for claim in statements if not is_encyclopaedic(claim)]
    if len(others) == len(statements):
        return _clauses(memory)
    clauses = [clause for clause in _clauses(memory) if not has(clause, "encyclopaedic", "on_record")]
    # An entry that opens with life dates goes on to say all sorts of things.
    return clauses if LIFE_DATES.search(memory.text) else clauses + others
