"""The wordings that the checks without sources rely on."""

import re
import tomllib
from functools import cache
from importlib.resources import files


@cache
def cue(name: str) -> re.Pattern[str]:
    return re.compile(tomllib.loads((files("app.domain.logic") / "data/cues.toml").read_text("utf-8"))[name])
