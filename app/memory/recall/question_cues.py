"""The patterns and word forms of `data/question_cues.toml`."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from app.domain.text.terms import terms


@dataclass(frozen=True)
class QuestionCues:
    asks_when: re.Pattern[str]
    tells_when: re.Pattern[str]
    filler: re.Pattern[str]
    forms: Mapping[str, list[str]]
    """From each term of an irregular word to all of them."""


@cache
def question_cues() -> QuestionCues:
    data = tomllib.loads((files("app.memory.recall") / "data/question_cues.toml").read_text("utf-8"))
    words = [terms(line) for line in data.pop("irregular")]
    patterns = {name: re.compile(pattern, re.IGNORECASE | re.ASCII) for name, pattern in data.items()}
    return QuestionCues(**patterns, forms={form: word for word in words for form in word})
