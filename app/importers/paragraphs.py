"""What one paragraph or bullet holds: its task, its fields and its lines of prose."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from app.domain.context import Task
from app.importers.fields import split_field, split_pair
from app.importers.markup import CALLOUT, INLINE_FIELD, NOT_WRITING, Line, plain, readable, words

_CHECKBOX = re.compile(r"\[(.)\](?:\s+|$)")
_BOXES: dict[str, Task] = {"x": "done", "X": "done", "-": "cancelled"}
_TASK_WORD = re.compile(r"(TODO|DOING|NOW|LATER|WAITING|WAIT|IN-PROGRESS|DONE|CANCELL?ED):?\s+(?:\[#[ABC]\]\s*)?")
_TASK_WORDS: dict[str, Task] = {"DONE": "done", "CANCELED": "cancelled", "CANCELLED": "cancelled"}
_DRAWER = re.compile(r":(?!END:)[A-Z_]+:|#\+BEGIN_(?:QUERY|SRC|EXPORT|COMMENT)\b.*")
_DRAWER_END = re.compile(r":END:|#\+END_\w+")
_PLANNED = re.compile(r"(SCHEDULED|DEADLINE): *<([\d-]{10})[^>]*>")
_LOOSE_BULLET = re.compile(r"[-*+•◦▪–]\s+")
_ENDS_A_SENTENCE = re.compile(r"[.!?:。！？：…][\"'”’)）]*$")
_FIELD_LIKE = re.compile(r"[\w /*-]{1,60}::")
_WRAPPED_FROM = 50
"""No editor breaks a shorter line for want of room."""


@dataclass(frozen=True)
class Part:
    kind: Literal["prose", "pair", "field", "title"]
    line: int
    text: str
    """Of a field, its value with the marks still in it."""
    name: str = ""
    """A field's key."""
    unlinked: str = ""
    bold: bool = False
    bullet: bool = False
    """It has a bullet that Markdown does not count as one."""
    task: Task | None = None
    tabbed: bool = False
    """It has cells, as a spreadsheet's row does."""


def take_task(lines: list[Line]) -> tuple[Task | None, list[Line]]:
    """The state of a bullet that is a task, and its lines without the mark."""
    first = lines[0]
    for pattern, states in ((_CHECKBOX, _BOXES), (_TASK_WORD, _TASK_WORDS)):
        if found := pattern.match(first.marked):
            rest = first._replace(marked=first.marked[found.end() :], unlinked=first.unlinked.removeprefix(found[0]))
            return states.get(found[1], "open"), [rest, *lines[1:]]
    return None, lines


def as_one_text(lines: Sequence[Line]) -> str:
    """The paragraph unsplit and without its fields. A store may hold it as one memory, so this must not change."""
    marked = (CALLOUT.sub("", line.marked) for line in lines)
    kept = (plain(each) for each in marked if not _FIELD_LIKE.match(each) and not NOT_WRITING.search(each))
    return "\n".join(filter(None, kept))


def parts_of(lines: Sequence[Line]) -> list[Part]:
    """A line is a part of its own, unless an editor has wrapped a sentence over it."""
    parts = [part for line in _outside_drawers(lines) for part in _line_parts(line) if part.text.strip()]
    prose = [part for part in parts if part.kind in ("prose", "pair")]
    if not prose or not _ENDS_A_SENTENCE.search(prose[-1].text):
        return parts
    breaks = [(one, other) for one, other in pairwise(prose) if _may_continue(one, other)]
    if not any(map(_is_within_a_sentence, breaks)):
        return parts
    continuing = {each[1] for each in breaks if _is_within_a_sentence(each) or len(each[0].text) >= _WRAPPED_FROM}
    joined: list[Part] = []
    last = 0
    for part in parts:
        if part in continuing:
            head = joined[last]
            joined[last] = replace(head, text=f"{head.text}\n{part.text}", unlinked=f"{head.unlinked} {part.unlinked}")
        else:
            last = last if part.kind == "field" else len(joined)
            joined.append(part)
    return joined


def _may_continue(one: Part, other: Part) -> bool:
    starts_a_pair = other.kind == "pair" and (one.kind == "pair" or not other.text[0].islower())
    return not (starts_a_pair or other.bullet or one.bold or (one.tabbed and other.tabbed))


def _is_within_a_sentence(lines: tuple[Part, Part]) -> bool:
    before, after = (each.text for each in lines)
    return not _ENDS_A_SENTENCE.search(before) and (len(before) >= _WRAPPED_FROM or after[0].islower())


def _outside_drawers(lines: Sequence[Line]) -> Iterator[Line]:
    inside = False
    for line in lines:
        text = line.marked.strip()
        inside = inside or bool(_DRAWER.fullmatch(text))
        if not (inside or text.startswith("#+") or NOT_WRITING.search(text)):
            yield line._replace(marked=text)
        inside = inside and not _DRAWER_END.fullmatch(text)


def _line_parts(line: Line) -> Iterator[Part]:
    task = None
    if bullet := _LOOSE_BULLET.match(line.marked):
        task, [line] = take_task([line._replace(marked=line.marked[bullet.end() :])])
    number, marked = line.number, line.marked
    if callout := CALLOUT.match(marked):
        yield Part("title", number, readable(callout[1]), unlinked=callout[1])
    elif _PLANNED.match(marked):
        yield from (Part("field", number, date, name.lower()) for name, date in _PLANNED.findall(marked))
    elif not INLINE_FIELD.search(marked) and (field := split_field(marked)):
        yield Part("field", number, field[1], field[0])
    else:
        text = readable(_without_appended_fields(marked))
        kind: Literal["pair", "prose"] = "pair" if (pair := split_pair(text)) and words(pair[1]) else "prose"
        unlinked = _without_appended_fields(line.unlinked)
        yield Part(
            kind, number, text, unlinked=unlinked, bold=line.bold, bullet=bool(bullet), task=task, tabbed="\t" in marked
        )
        yield from (Part("field", number, value, name) for name, value in INLINE_FIELD.findall(marked))


def _without_appended_fields(marked: str) -> str:
    """Dataview shows `[key:: value]` with its key, so at the end of a line it is no part of the sentence."""
    for found in reversed(list(INLINE_FIELD.finditer(marked))):
        alone = not marked[: found.start()].strip()
        if plain(marked[found.end() :]).strip(" ,;|") or (found[0].startswith("(") and not alone):
            break
        marked = marked[: found.start()]
    return marked
