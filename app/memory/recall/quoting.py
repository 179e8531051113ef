"""Stored text on its way to a reader, with its secrets masked."""

import json
import unicodedata
from typing import Any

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
