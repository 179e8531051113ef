"""The unit that follows a number, and the currency sign that precedes one."""

import re
import tomllib
from functools import cache
from importlib.resources import files

_CASED_UP_TO = 3


@cache
def _spellings(table: str) -> dict[str, str]:
    data = tomllib.loads((files("app.domain.text") / "data/units.toml").read_text(encoding="utf-8"))
    return {spelling: unit for unit, spellings in data[table].items() for spelling in spellings.split("|")}


@cache
def _unit_pattern() -> re.Pattern[str]:
    def pattern(spelling: str) -> str:
        text = re.escape(spelling)
        if not (spelling[-1].isascii() and spelling[-1].isalnum()):
            return f"({text})"
        return (f"({text})" if len(spelling) <= _CASED_UP_TO else f"((?i:{text}s?))") + "(?![A-Za-z0-9])"

    return re.compile(r"[ \u00a0-]?(?:" + "|".join(map(pattern, _longest_first("units"))) + ")")


@cache
def _longest_first(table: str) -> list[str]:
    return sorted(_spellings(table), key=len, reverse=True)


def unit_at(text: str, position: int) -> tuple[str, int] | None:
    """The unit that starts here, and where it ends."""
    match = _unit_pattern().match(text, position)
    if not match or not match.lastindex:
        return None
    return _spellings("units")[_longest_first("units")[match.lastindex - 1]], match.end()


def currency_before(text: str, position: int) -> tuple[str, int] | None:
    """The currency whose sign ends here, and where the sign starts."""
    end = position - 1 if text[position - 1 : position] == " " else position
    for sign in _longest_first("currency_signs"):
        start = end - len(sign)
        if text.endswith(sign, 0, end) and not (sign[0].isupper() and text[max(start - 1, 0) : start].isupper()):
            return _spellings("currency_signs")[sign], start
    return None
