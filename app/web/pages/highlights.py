"""A found text, with the words that were asked for marked."""

import re
from collections.abc import Container

from markupsafe import Markup, escape

from app.domain.text.terms import HAN, terms

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_LENGTH, _LEAD = 400, 80


def _spans(text: str, asked: Container[str]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for word in _WORD.finditer(text):
        if any(term in asked for term in terms(word[0])):
            start = spans.pop()[0] if spans and not text[spans[-1][1] : word.start()].strip() else word.start()
            spans.append((start, word.end()))
    return spans


def highlighted(text: str, asked: Container[str]) -> Markup:
    """A long text is cut so that its first match shows."""
    text = " ".join(text.split())
    first, last = next(iter(_spans(text, asked)), (0, 0))
    if last > _LENGTH:
        text = "…" + text[text.find(" ", first - _LEAD, first) + 1 or max(first - _LEAD, 0) :]
    text = text if len(text) <= _LENGTH else text[:_LENGTH].rstrip() + "…"
    marked, edge = Markup(), 0
    for start, end in _spans(text, asked):
        marked += escape(text[edge:start]) + Markup("<mark>%s</mark>") % text[start:end]
        edge = end
    return marked + escape(text[edge:])
