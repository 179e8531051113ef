"""Well-known places, and which lie in which. A model cannot be trusted to tell a district from another city."""

import re
from functools import cache

from app.judging.relations.lexicon import data_text

Place = tuple[str, ...]
"""From the country inwards."""


@cache
def _places() -> dict[str, Place]:
    known: dict[str, Place] = {}
    for line in data_text("places.txt").splitlines():
        if not line.startswith("#"):
            regions, cities = (part.split() for part in line.split(":"))
            paths = [regions[: depth + 1] for depth in range(len(regions))] + [[*regions, city] for city in cities]
            known |= {name.replace("_", " "): tuple(path) for path in paths for name in path[-1].split("=")}
    return known


@cache
def _leading() -> re.Pattern[str]:
    names = "|".join(map(re.escape, sorted(_places(), key=len, reverse=True)))
    return re.compile(rf"(?:the )?({names})(?![a-z])")


def place_at_start(text: str) -> Place | None:
    found = _leading().match(text)
    return _places()[found[1]] if found else None


def place_named(name: str) -> Place | None:
    return _places().get(name.removeprefix("the ").removesuffix("市"))


def are_apart(one: Place, other: Place) -> bool:
    return any(a != b for a, b in zip(one, other, strict=False))
