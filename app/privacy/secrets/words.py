"""A text as the words that may be secrets, or say that others are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from app.domain.text.terms import HAN

_WIDE = f"{HAN}\u3000-\u30ff\uff00-\uff0f\uff1a-\uff20"
_ALONE = f"{_WIDE}“”‘’—→…"
_NEXT_FIELD = r"""[;,&](?=["']?[A-Za-z_ ]{2,30}["']?=|"\w+":)"""
"""In a connection string, a form's body, or JSON without spaces."""
_CHUNK = re.compile(rf"[{_ALONE}]|{_NEXT_FIELD}|(?:(?!{_NEXT_FIELD})[^\s{_ALONE}])+")
_IS_WIDE = re.compile(f"[{_WIDE}]")
_LABEL = re.compile(r"""[-*_`"'$({\[]{0,4}(?P<name>[^\W\d_][\w.-]{0,60}?)[*_`"'\]]{0,3}(?:::?|=>?)(?!//)[*_]{0,2}""")
_OPTION = re.compile(r"--?(?P<name>[a-z][a-z-]{0,30})$")
_OPENING, _CLOSING = "\"'`([{<", "\"'`)]}>.,;:?"
_EMPHASIS = re.compile(r"(\*\*|__|==|~~)?(?P<inner>.*?)(\*\*|__|==|~~)?")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[^\W_a-z]+(?![a-z])|[^\W_]+")
_SHAPES = tuple(
    map(
        re.compile,
        (
            *(r"^[a-z]+$", r"^[A-Z][a-z]+$", r"^[A-Z]+$", r"^\d+$", r"^\W+$", r"[a-z][A-Z]", r"\d", r"[A-Za-z]"),
            *(r"\w[!#$%&*+?@^~]|[!#$%&*+?@^~]\w", r"\w[-_]\w", r"\w[./]\w", r"^.{1,2}$", r"^.{4}", r"^.{7}", r"^.{16}"),
            *(r"^(?:19|20)\d\d$", r"^[:=：]$", r"^[\"'`“”‘’「」]$", f"[{HAN}]", r"@\w+\.\w|://"),
        ),
    )
)
SHAPES = len(_SHAPES)
_MIXED = re.compile(r"(?=.{6})(?=.*[A-Za-z])(?=.*\d)|.+[A-Za-z][!#$%&*@^]\w")


class Word(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def shape(self) -> list[bool]:
        return [shape.search(self.text) is not None for shape in _SHAPES]

    @property
    def is_odd(self) -> bool:
        """No word of any language, and no plain number."""
        return _MIXED.match(self.text) is not None

    @property
    def is_mark(self) -> bool:
        return not any(map(str.isalnum, self.text))

    @property
    def is_wide(self) -> bool:
        return _IS_WIDE.match(self.text) is not None


def words_of(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """Quotes and stops are words of their own, emphasis is none, and `DB_PASS=x` reads as `DB PASS : x`."""
    chunks = _CHUNK.finditer(text, start, len(text) if end is None else end)
    return [word for chunk in chunks for word in _divided(text, *chunk.span())]


def _divided(text: str, start: int, end: int) -> Iterator[Word]:
    if text[start:end].isalnum():
        yield Word(start, end, text[start:end])
        return
    if label := _LABEL.match(text, start, end) or _OPTION.match(text, start, end):
        yield from (Word(*part.span(), part[0]) for part in _NAME_PART.finditer(text, *label.span("name")))
        start = label.end()
        if label.re is _LABEL:
            yield Word(label.end("name"), start, ":")
    first, last = start, end
    while first < last and text[first] in _OPENING:
        first += 1
    while first < last and text[last - 1] in _CLOSING:
        last -= 1
    yield from (Word(at, at + 1, text[at]) for at in range(start, first)[-1:])
    if (bare := _EMPHASIS.fullmatch(text, first, last)) and bare["inner"]:
        yield Word(*bare.span("inner"), bare["inner"])
    yield from (Word(at, at + 1, text[at]) for at in range(last, end)[:2])
