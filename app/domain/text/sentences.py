"""Sentence boundaries by rule. Evidence runs to whole articles, which a parser would take seconds to read."""

import re

from app.domain.claims import Span
from app.domain.text.terms import HAN
from app.domain.text.word_lists import word_list

_BOUNDARY = re.compile(
    rf"""[。！？]+[”’」』）]*\s*          # Chinese stops need no space after them.
      | (?<![.!?…])(?P<stop>[.!?…]{{1,9}}["'”’)]{{0,3}})(?:\ ?\[\w{{1,3}}\]){{0,9}}  # With its footnote marks.
        \s+(?=[^\s,;])
      | (?<![!?])[!?]{{1,9}}(?=[{HAN}])
      | \n\s*\n\s*
      | \n(?=[ \t]*(?:[-*•\#|]|\d+[.)]\s))""",
    re.VERBOSE,
)
_NEAR = 120
_SHORT_LABEL = re.compile(r"(?:^|[,:;(–—-] ?)[A-Za-z]{1,6}$")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Z]|(?:[A-Za-z]\.)+[a-z]")
_OPENING = re.compile(r"\s(?:The|He|She|It|They|We|I|This|In|His|Her|Its|My) ")


def sentence_spans(text: str, longest: int) -> list[Span]:
    """Where each sentence stands, without the space around it. One of over `longest` characters is cut."""
    ends = [found.end() for found in _BOUNDARY.finditer(text) if _ends_sentence(text, found)]
    spans: list[Span] = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        while start < end:
            stop = end if end - start <= longest else _cut(text, start + longest // 2, start + longest)
            piece = text[start:stop]
            if piece.strip():
                spans.append((stop - len(piece.lstrip()), start + len(piece.rstrip())))
            start = stop
    return spans


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    start, stop = found.start(), found["stop"] or found[0].rstrip()
    before, after = text[max(start - _NEAR, 0) : start], text[start + len(stop) : start + _NEAR]
    word, goes_on = re.split(r"[\s(\"“–-]", before[-20:])[-1], text[found.end() : found.end() + 1].islower()
    if "\n" in found[0] and not (goes_on and found["stop"]):
        return True
    # People type sentences without capitals, but "Airplane! was" and a trailing "well... maybe" go on.
    if goes_on and (stop.strip(".!?") or ".." in stop or (stop != "." and word.istitle())):
        return False
    for opening, closing in ("()", "《》", "（）"):
        if before.rfind(opening) > before.rfind(closing) and closing in after and closing not in stop:
            return False
    if stop in "!?" and re.match(r" \(| \d+ (?:is|was)\b", after):
        return False  # "Airplane! (1980)"
    if stop != ".":
        return True
    if re.match(r" [~≈]?\d", after) and _SHORT_LABEL.search(before):
        return False  # "pop. 3,000"
    if not (word.lower() in word_list("abbreviations") or _INITIALS.fullmatch(word) or (goes_on and _is_clipped(word))):
        return True
    return word not in ("v", "vs", "Dr", "Mr") and _OPENING.match(after) is not None


def _is_clipped(word: str) -> bool:
    """These may end a sentence, and do where a capital follows."""
    return word.lower() in word_list("clipped_words")


def _cut(text: str, earliest: int, latest: int) -> int:
    for marks in (("\n",), ("; ", "；"), (", ", "，"), (" ", "、")):
        last = max(text.rfind(mark, earliest, latest) for mark in marks)
        if last >= 0:
            return last + 1
    return latest
