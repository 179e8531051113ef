"""Putting the right value into a memory's text, and deciding who may do so."""

import re
from collections.abc import Iterable

from app.domain.claims import Claim, Span
from app.domain.evidence import Replacement
from app.domain.memories import Memory

SENSITIVE_TOPICS = ("medicine", "law", "finance")
STEEP_FALL = 0.4


def _locate(text: str, claim: Claim, wrong: str) -> Span | None:
    """Where the wrong value stands: at the claim's object, or else in the one place that it can be."""
    whole = re.compile(rf"(?<![0-9A-Za-z]){re.escape(wrong)}(?![0-9A-Za-z])")
    found = [match.span() for match in whole.finditer(text)]
    for within in (claim.object_span, claim.span, (0, len(text))):
        inside = [span for span in found if within and span[0] < within[1] and within[0] < span[1]]
        if inside:
            return inside[0] if len(inside) == 1 else None
    return None


def corrected_text(text: str, fixes: Iterable[tuple[Claim, Replacement]]) -> str | None:
    """The text with each wrong value replaced; None where none could be placed."""
    edits = {span: fix.right for claim, fix in fixes if fix.wrong and (span := _locate(text, claim, fix.wrong))}
    result, edge = text, len(text)
    for (start, end), right in sorted(edits.items(), reverse=True):
        if end <= edge:
            result, edge = result[:start] + right + result[end:], start
    return None if result == text else result


def why_ask(memory: Memory, claims: Iterable[Claim], families: int) -> str | None:
    """Why the user has to rule on a doubted memory; None where its correction may be applied without them."""
    if topic := next((claim.topic for claim in claims if claim.topic in SENSITIVE_TOPICS), None):
        return f"Nothing about {topic} is corrected without you."
    if memory.origin == "user":
        return "You stated this yourself."
    if memory.correction is None:
        return "The evidence is against it, but gives no single value to put in its place."
    if memory.origin == "corrected":
        return "This has been corrected once already."
    if families >= 2:
        return None
    if memory.prior - memory.confidence >= STEEP_FALL:
        return "Confidence fell steeply on the word of one source family."
    return "Only one source family gives the new value."
