"""A note's `nightproof:` property. Whoever mistypes it meant to hold something back, so the note stays private."""

import re
from collections.abc import Sequence
from typing import Literal

Switch = Literal["on", "private", "off", "unreadable"]

UNREADABLE = (
    "its `nightproof:` property cannot be read, so it is kept private. Write `nightproof: private`, false or true"
)
_VALUES: dict[str, Switch] = {
    "private": "private",
    **dict.fromkeys(("false", "no", "off"), "off"),
    **dict.fromkeys(("true", "yes", "on"), "on"),
}
_HEAD = re.compile(r"\s*---(.*?)(?:\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)|\Z)", re.DOTALL)
"""Front matter, even if it is never closed."""
_ATTEMPT = re.compile(
    r"""^[ \t"'{-]*night[ _-]?proof["']?(?:[ \t]*[:：=;]|[ \t]+\w+[ \t]*$)""", re.IGNORECASE | re.MULTILINE
)


def read_switch(text: str, values: Sequence[str], *, broken: bool) -> Switch:
    """`values` are the property's as far as they were parsed, and `broken` says that the YAML is not valid."""
    head = _HEAD.match(text)
    attempts = len(_ATTEMPT.findall(head[1])) if head else 0
    read = {_VALUES.get(value.casefold(), "unreadable") for value in values}
    if "off" in read:
        return "off"
    if "unreadable" in read or attempts > len(values) or (broken and attempts):
        return "unreadable"
    return "private" if "private" in read else "on"
