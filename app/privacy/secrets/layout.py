"""A text's sentences and cells, each with what leads into it: a heading, a label, a column's head, the line before."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.domain.claims import Span
from app.domain.context import CELL_BREAK, Context
from app.domain.text.sentences import sentence_spans

_LINE = re.compile(r"[^\r\n]*\S")
_CELL_BREAK = re.compile(r"^\s*\||(?<!\\)\|")
_HEADING = re.compile(r"\s*(?:#{1,6} |(\*\*|__).{1,60}\1$)")
_LABEL = re.compile(r"[:：][*_]{0,2}$")
_LONGEST_SENTENCE = 5000


class Piece(NamedTuple):
    span: Span
    leads: tuple[str, ...]
    label: str
    """The lead that says what it is: a column's head, or a line that ends in a colon."""


def pieces_of(text: str, context: Context) -> Iterator[Piece]:
    if context.columns:
        yield from _cells(text, _cell_spans(text, (0, len(text)), re.compile(re.escape(CELL_BREAK))), context)
        return
    heading = label = ""
    above = context.parents[-1] if context.parents and _LABEL.search(context.parents[-1]) else ""
    heads: tuple[str, ...] = ()
    previous = _last_sentence(context.previous or "")
    for line in _LINE.finditer(text):
        if len(cells := _cell_spans(text, line.span(), _CELL_BREAK)) > 1 and line[0].lstrip().startswith("|"):
            yield from _cells(text, cells, Context.model_construct(title=label or heading, columns=heads))
            heads = heads or tuple(text[start:end].strip() for start, end in cells)
            continue
        heads = ()
        for start, end in sentence_spans(line[0], _LONGEST_SENTENCE):
            yield Piece(
                (line.start() + start, line.start() + end), (*context.path, heading, label, previous), label or above
            )
            previous = line[0][start:end]
        if _HEADING.match(line[0]):
            heading, label = line[0].strip("# "), ""
        elif _LABEL.search(line[0]):
            label = previous


def _last_sentence(text: str) -> str:
    return text[slice(*spans[-1])] if (spans := sentence_spans(text, _LONGEST_SENTENCE)) else ""


def _cell_spans(text: str, row: Span, breaks: re.Pattern[str]) -> list[Span]:
    inner = (row[0] + edge for found in breaks.finditer(text[slice(*row)]) for edge in found.span())
    edges = [row[0], *inner, row[1]]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    return spans if breaks is not _CELL_BREAK else [(start, end) for start, end in spans if start < end]


def _cells(text: str, cells: Sequence[Span], context: Context) -> Iterator[Piece]:
    """A table's title alone does not say which of its columns is secret."""
    title = context.path[-1] if context.path else ""
    for place, span in enumerate(cells):
        head = context.columns[place] if place < len(context.columns) else ""
        if place:
            yield Piece(span, (head, f"{title} {head}", text[slice(*cells[0])]), head)
        else:  # It names its row, though under "Key".
            yield Piece(span, (head,), head if len(cells) == 1 else "")
