"""The word lists in data/."""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def _tables(file: str) -> dict[str, frozenset[str]]:
    data = tomllib.loads((files("app.extraction") / f"data/{file}.toml").read_text(encoding="utf-8"))
    return {name: frozenset(entry.replace("_", " ") for entry in text.split()) for name, text in data.items()}


def entries(file: str, name: str) -> frozenset[str]:
    return _tables(file)[name]


def english(name: str) -> frozenset[str]:
    return entries("english", name)


def chinese(name: str) -> tuple[str, ...]:
    """Longest first, as `str.startswith` and a pattern want them."""
    return _longest_first("chinese", name)


@cache
def _longest_first(file: str, name: str) -> tuple[str, ...]:
    return tuple(sorted(entries(file, name), key=lambda entry: (-len(entry), entry)))


@cache
def any_of(file: str, name: str) -> str:
    """A pattern for any entry of a list."""
    return "(?:" + "|".join(re.escape(entry).replace("'", "['’]") for entry in _longest_first(file, name)) + ")"


@cache
def _finder(file: str, name: str) -> re.Pattern[str]:
    listed = _longest_first(file, name)
    latin = "|".join(re.escape(entry) for entry in listed if entry.isascii()) or "(?!)"
    other = "|".join(re.escape(entry) for entry in listed if not entry.isascii()) or "(?!)"
    return re.compile(rf"\b(?:{latin})s?\b|{other}", re.ASCII)


def occurs(file: str, name: str, text: str) -> bool:
    """Whether the text holds an entry: as whole words in English, anywhere in Chinese."""
    return _finder(file, name).search(text.lower()) is not None
