"""Simplified Chinese with every character left in its place, so that spans hold for the original too."""

import re

from app.domain.text.terms import HAN, simplified

_RUN = re.compile(f"[{HAN}]+")
_NARROW = {code: code - 0xFEE0 for code in (*range(0xFF10, 0xFF1A), ord("％"))}


def simplified_in_place(text: str) -> str:
    return text if text.isascii() else _RUN.sub(_convert, text).translate(_NARROW)


def _convert(match: re.Match[str]) -> str:
    converted = simplified(match[0])
    return converted if len(converted) == len(match[0]) else "".join(simplified(char)[0] for char in match[0])
