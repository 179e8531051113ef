"""Sentence boundaries by rule. Evidence runs to whole articles, which a parser would take seconds to read."""

import re
from functools import cache
from importlib.resources import files

from app.domain.claims import Span

_BOUNDARY = re.compile(
    r"""[。！？]+[”’」』）]*\s*          # Chinese stops need no space after them.
      | (?<![.!?])[.!?]{1,9}["'”’)]{0,3}(?:\ ?\[\w{1,3}\]){0,9}\s+(?=[^a-z\s])  # With its footnote marks.
      | \n\s*\n\s*
      | \n(?=[ \t]*(?:[-*•#|]|\d+[.)]\s))""",
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[A-Za-z.]*$")


@cache
def _abbreviations() -> frozenset[str]:
    lines = (files("app.domain.text") / "data" / "abbreviations.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _abbreviates(text: str, stop: int) -> bool:
    found = _LAST_WORD.search(text[max(0, stop - 12) : stop])
    word = found[0] if found else ""
    initial = len(word.rpartition(".")[2]) == 1 and (word.isupper() or "." in word)
    return initial or word.lower() in _abbreviations()


def sentence_spans(text: str, longest: int) -> list[Span]:
    """Where each sentence stands, without the space around it. One of over `longest` characters is cut."""
    ends = [
        found.end()
        for found in _BOUNDARY.finditer(text)
        if not (found[0].startswith(". ") and _abbreviates(text, found.start()))
    ]
    spans: list[Span] = []
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        while start < end:
            stop = end if end - start <= longest else _cut(text, start + longest // 2, start + longest)
            piece = text[start:stop]
            if piece.strip():
                spans.append((stop - len(piece.lstrip()), start + len(piece.rstrip())))
            start = stop
    return spans


def _cut(text: str, earliest: int, latest: int) -> int:
    for marks in (("\n",), ("; ", "；"), (", ", "，"), (" ", "、")):
        last = max(text.rfind(mark, earliest, latest) for mark in marks)
        if last >= 0:
            return last + 1
    return latest
