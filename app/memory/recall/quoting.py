"""Stored text on its way to a reader."""

import json
import unicodedata

from app.domain.identity import caption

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
    return f"“{caption(text, length)}”"


def for_prompt(text: str, length: int = 300) -> str:
    """A JSON string on one line, which cannot end its quotes, begin a line, hide characters, or write a tag."""
    return json.dumps(caption(_visible(text), length), ensure_ascii=False).translate(_BRACKETS)
