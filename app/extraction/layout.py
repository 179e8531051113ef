"""A text's sentences and table cells, each with the context that the text's own headings, bullets and heads add."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from app.domain.claims import Span
from app.domain.context import Context
from app.extraction.prose import Sentence, plain_text, sentence_at, split_sentences

_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*?)[ #]*$")
_BULLET = re.compile(r"([ \t]*)(?:[-*+•]|\d{1,2}[.)])[ \t]+(.*)")
_RULE = re.compile(r"[ |:]*-[ |:-]*\|[ |:-]*|\|[ :]*-[ |:-]*")
_CELL = re.compile(r"(?:\[\[[^\[\]]*\]\]|\\\||[^|])+|(?<=\|)(?=\|)")
_FENCE = re.compile(" {0,3}(?:```|~~~)")
_LONGEST_LEAD = 60


class Piece(NamedTuple):
    sentence: Sentence
    context: Context
    key: str | None = None
    """The attribute whose value the sentence is."""


def pieces_of(text: str, context: Context, is_name: Callable[[str], bool]) -> list[Piece]:
    if context.columns:
        return list(_cells(text, (0, len(text)), context, is_name))
    lines = list(_lines(text, context))
    pieces = [cell for span, inner in lines if inner.columns for cell in _cells(text, span, inner, is_name)]
    remaining = iter(lines)
    end, inner = -1, context
    for sentence in split_sentences(text):
        while end <= sentence.span[0]:
            (_, end), inner = next(remaining, ((0, len(text) + 1), context))
        pieces += [] if inner.columns else [Piece(sentence, inner)]
    return sorted(pieces, key=lambda piece: piece.sentence.span)


def _lines(text: str, context: Context) -> Iterator[tuple[Span, Context]]:
    headings: dict[int, str] = {}
    parents: dict[int, str] = {}
    columns: tuple[str, ...] = ()
    before, is_code = "", False
    for line in re.finditer(r"[^\n]*\n?", text):
        words = line[0].rstrip()
        is_code ^= _FENCE.match(words) is not None
        heading, bullet = (None if is_code else pattern.match(words) for pattern in (_HEADING, _BULLET))
        depth = len(bullet[1].expandtabs(4)) if bullet else len(words) - len(words.lstrip())
        parents = {level: each for level, each in parents.items() if level < depth or not words}
        if heading:
            headings = {level: each for level, each in headings.items() if level < len(heading[1])}
            headings[len(heading[1])] = heading[2]
        columns = columns if "|" in words else ()
        added = {"headings": (*context.headings, *headings.values()), "parents": (*context.parents, *parents.values())}
        yield line.span(), context.model_copy(update=added | {"columns": columns})
        if bullet:
            parents[depth] = bullet[2]
        if not is_code and not columns and "|" in before and _RULE.fullmatch(words):
            columns = tuple(plain_text(before[slice(*span)]) for span in _spans(before, (0, len(before)), framed=True))
        before = words


def _spans(text: str, span: Span, *, framed: bool) -> list[Span]:
    row = text[slice(*span)]
    start, end = span[0] + len(row) - len(row.lstrip()), span[0] + len(row.rstrip())
    if framed:
        start, end = start + text.startswith("|", start), end - text.endswith("|", start + 1, end)
    spans = [match.span() for match in _CELL.finditer(text, start, end)]
    return [(start, start)] * text.startswith("|", start) + spans


def _cells(text: str, span: Span, context: Context, is_name: Callable[[str], bool]) -> Iterator[Piece]:
    """One cell leads the row. It names the subject, unless the heads do, or the table only pairs keys with values."""
    spans = _spans(text, span, framed=False)
    spans = spans if len(spans) <= len(context.columns) else _spans(text, span, framed=True)
    heads = [plain_text(head) for head in context.columns]
    cells = [(head, cell) for head, at in zip(heads, spans, strict=False) if (cell := sentence_at(text, at))]
    lead = next((cell for _, cell in cells if re.search(r"[^\W\d]", cell.text)), cells[0][1] if cells else None)
    if lead is None or len(cells) == 1 or len(lead.text) > _LONGEST_LEAD:
        yield from (Piece(cell, context, head or None) for head, cell in cells)
        return

    def names(words: str) -> bool:
        return any(is_name(word) for word in re.findall(r"[^\W\d_]+", words.split("(")[0]) if not word.isupper())

    others = [(head, cell) for head, cell in cells if cell is not lead]
    is_turned = not names(lead.text) and 2 * sum(names(head) for head, _ in others) > len(others)
    is_pair = len(heads) == 2 and not names(lead.text) and (not any(heads) or any(map(names, context.path)))
    for head, cell in others:
        step, key = (head, lead.text) if is_turned else ("", lead.text) if is_pair else (lead.text, head)
        yield Piece(cell, context.model_copy(update={"parents": (*context.parents, step)}), key or None)
