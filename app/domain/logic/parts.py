"""A sentence whose parts come to more than their whole."""

import re

from app.domain.claims import Span
from app.domain.logic.comparison import converted
from app.domain.logic.cues import cue
from app.domain.text.quantities import find_quantities
from app.domain.text.terms import folded, has_han
from app.domain.values import Quantity

Found = tuple[Span, Quantity]
_ROUGH_SHARE = 0.15
_ALL = Quantity(text="100%", amount=100, unit="percent", step=1)


def excess(sentence: str) -> str | None:
    """Why the sentence's parts cannot fit into its whole, if they cannot."""
    text = folded(sentence)
    if not re.search(r"\bof\b|其中", text):
        return None
    found = find_quantities(text)
    first = next((index for index in range(1, len(found)) if _opens_parts(text, found, index)), None)
    if first is None:
        return None
    counted, whole = found[first - 1], found[first - 1][1]
    if found[first][1].unit == "percent":
        whole = _ALL
    parts = [_as_part(text, counted, whole, each) for each in found[first:]]
    if whole.bound == "at_least" or parts[0] is None:
        return None
    most = whole.amount + _slack(whole)
    if parts[0].amount - _slack(parts[0]) > most:
        return f"A part ({parts[0].text}) is larger than its whole ({whole.text})."
    listed = all(cue("before_next_part").search(text[: span[0]]) for span, _ in found[first + 1 :])
    known = [part for part in parts if part]
    shared_out = listed and len(known) == len(parts) and cue("sharing_out").search(text)
    if shared_out and sum(part.amount - _slack(part) for part in known) > most:
        return f"The parts ({' + '.join(part.text for part in known)}) come to more than their whole ({whole.text})."
    return None


def _opens_parts(text: str, found: list[Found], index: int) -> bool:
    (whole_start, whole_end), (start, _) = found[index - 1][0], found[index][0]
    between = text[whole_end:start]
    # Only the whole's own noun may stand between, or "of whom" could mean something else.
    if len(re.findall(r"[a-z]+", between)) > 4 or len(between) > (12 if has_han(between) else 50):
        return False
    if cue("before_first_part").search(between):
        return index == 1
    return index == 1 and between.endswith(", ") and bool(cue("before_whole").search(text[:whole_start]))


def _measure_word(text: str, found: Found) -> str:
    """The character that says what a Chinese number counts."""
    (_, end), _ = found
    word = text[end - 1] if has_han(text[end - 1]) and text[end - 1] not in "十百千万亿" else text[end : end + 1]
    return "人" if word in ("名", "位") else word


def _as_part(text: str, counted: Found, whole: Quantity, found: Found) -> Quantity | None:
    """In the whole's unit; None where it may count something else."""
    (_, end), quantity = found
    if quantity.bound == "at_most":
        return None
    if quantity.unit is None and has_han(text):
        if _measure_word(text, found) != _measure_word(text, counted):
            return None
    elif quantity.unit is None and not cue("after_part").match(text, end):
        return None
    return converted(quantity, whole.unit)


def _slack(quantity: Quantity) -> float:
    if quantity.approximate:
        return _ROUGH_SHARE * quantity.amount
    is_small_count = quantity.unit is None and quantity.amount < 1000
    return 0.0 if is_small_count else min(quantity.step / 2, 0.05 * quantity.amount if quantity.step > 1 else 0.5)
