"""Stored text on its way to a reader, with its secrets masked."""

import json
import unicodedata
from itertools import zip_longest
from typing import Any

from app.domain.context import CELL_BREAK, Context
from app.domain.identity import caption
from app.privacy.secrets import MASK, find_secrets, mask

_BRACKETS = {ord(bracket): f"\\u{ord(bracket):04x}" for bracket in "<>＜＞﹤﹥"}
_JOINERS = "\u200c\u200d"
"""Invisible, but part of the spelling in Persian, in Indian scripts and in emoji."""


def _visible(text: str) -> str:
    return "".join(
        character
        for character in text
        if character.isspace() or character in _JOINERS or unicodedata.category(character) not in ("Cc", "Cf", "Cs")
    )


def for_people(text: str, length: int = 300) -> str:
    return f"“{caption(mask(text), length)}”"


def for_prompt(text: str, length: int = 300) -> str:
    """A JSON string on one line, which cannot end its quotes, begin a line, hide characters, or write a tag."""
    return json.dumps(caption(mask(_visible(text)), length), ensure_ascii=False).translate(_BRACKETS)


def masked(value: Any, key: str = "") -> Any:
    """JSON-like data. A value is a secret also where only its key says so."""
    if isinstance(value, dict):
        return {name: masked(item, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [masked(item, key) for item in value]
    if key and isinstance(value, str | int) and any(at == len(key) + 2 for at, _ in find_secrets(f"{key}: {value}")):
        return MASK
    return mask(value) if isinstance(value, str) else value


def _masked_under(label: str, text: str) -> str:
    lead = f"{label.rstrip(':： ')}: "
    together = mask(lead + text)
    return together.removeprefix(lead) if label and together.startswith(lead) else mask(text)


def _masked_below(above: str, text: str) -> str:
    """Prose under the heading "Password" is no password."""
    return _masked_under(above if above.endswith((":", "：")) or " " not in text else "", text)


def masked_text(text: str, context: Context | None) -> str:
    """A value is a secret also where only its column, its row or the line above says so."""
    if context is None:
        return mask(text)
    if not context.columns:
        return _masked_below(context.path[-1] if context.path else "", text)
    first, *others = cells = text.split(CELL_BREAK)
    by_row = [first, *(_masked_under(first, cell) for cell in others)]
    heads = context.columns[: len(cells)]
    return CELL_BREAK.join(_masked_under(head, cell) for head, cell in zip_longest(heads, by_row, fillvalue=""))


def masked_context(context: Context | None) -> Context | None:
    if context is None:
        return None
    above = (context.headings[-1] if context.headings else context.title or "", *context.parents)
    fields = context.model_dump() | {"parents": list(map(_masked_below, above, context.parents))}
    # Not validated, since a mask can be longer than its secret.
    return context.model_copy(
        update={
            name: tuple(map(mask, v)) if isinstance(v, list | tuple) else v and mask(v) for name, v in fields.items()
        }
    )


def masked_trail(context: Context | None) -> str:
    shown = masked_context(context)
    return shown.trail if shown else ""
