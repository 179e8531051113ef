"""Shares and origins as people and programs write them. A `ValueError` goes on from "line 7 "."""

import re

from app.domain.memories import GivenOrigin
from app.importers.records import key

_ORIGINS: dict[str, GivenOrigin] = {"user": "user", "external": "external", "ai": "ai", "assistant": "ai"}


def origin(text: str) -> GivenOrigin:
    if key(text) not in _ORIGINS:
        raise ValueError(f"has the origin {text!r}. Use user, external or ai.")
    return _ORIGINS[key(text)]


def share(text: str) -> float:
    # No share has thousands, so a comma can only be the decimal mark.
    number = re.fullmatch(r"\+?(\d*\.?\d+(?:e[-+]?\d+)?) ?(%?)", key(text).replace(",", "."))
    if not number or (value := float(number[1]) / (100 if number[2] else 1)) > 1:
        raise ValueError(f"has the confidence {text!r}. Write a number from 0 to 1, or a percentage.")
    return value
