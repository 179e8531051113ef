"""The wording and the names listed in `data/`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from app.domain.terms import folded, simplified

Cue = Literal[
    "self", "circle", "secrecy", "health", "affairs", "encyclopaedic", "linking", "general_knowledge",
    "biographical", "informant", "hedge", "report", "audience", "code_name", "familiar_name", "on_record",
]  # fmt: skip


def _data(name: str) -> str:
    return files("app.privacy").joinpath("data", name).read_text("utf-8")


@cache
def pattern(cue: Cue) -> re.Pattern[str]:
    lists = tomllib.loads(_data("cues.toml"))[cue]
    return re.compile(f"(?<![A-Za-z])(?:{'|'.join(lists['en'])})(?![A-Za-z])|{'|'.join(lists['zh'])}")


def has(text: str, *cues: Cue) -> bool:
    """Capitalised words are taken for parts of names, except the first."""
    text = text.lstrip(" \t-*>[]").replace("’", "'")
    spellings = {text, text[:1].lower() + text[1:]}
    return any(pattern(cue).search(spelling) for cue in cues for spelling in spellings)


def has_around(text: str, cue: Cue, name: str) -> bool:
    """For the cues in which NAME stands for a name."""
    return re.search(pattern(cue).pattern.replace("NAME", re.escape(simplified(name))), simplified(text)) is not None


def name_key(name: str) -> str:
    """The name as it is compared: folded, and without punctuation, article or possessive."""
    words = re.findall(r"[^\W_][\w+#]*", re.sub(r"['’]s\b", "", folded(name)))
    return " ".join(words[1:] if words[:1] == ["the"] and len(words) > 1 else words)


@cache
def _well_known() -> frozenset[str]:
    lines = [line for line in _data("well_known.txt").splitlines() if line and not line.startswith("#")]
    return frozenset(name_key(name) for line in lines for name in line.split("|"))


def is_well_known(name: str) -> bool:
    return re.sub(r"(?: inc| corporation|公司|集团|[市省])$", "", name_key(name)) in _well_known()
