"""What the statements of one property say to a claim, and the tables that the rules read."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from app.domain.evidence import Replacement, Stance
from app.domain.model import Model
from app.domain.values import Date
from retrievers.facts import Fact, Moment

CLEAR, LIKELY, FAINT = 1.0, 0.6, 0.4
"""Certainties: enough for a verdict, enough for one only near the threshold, and a nudge."""


@dataclass(frozen=True)
class Ruling:
    stance: Stance
    certainty: float
    fact: Fact
    reason: str
    replacement: Replacement | None = None
    ended: Date | None = None


class Attributes(Model):
    """data/attributes.toml"""

    fixed: frozenset[str]
    one_at_a_time: frozenset[str]
    places: frozenset[str]
    broad: frozenset[str]
    locations: frozenset[str]
    lasting: frozenset[str]
    loosely_dated: frozenset[str]
    regionally_dated: frozenset[str]
    changing: frozenset[str]
    tolerance: dict[str, float]


class PlaceTypes(Model):
    """data/place_types.toml"""

    settlement: frozenset[str]
    not_settlement: frozenset[str]
    country: frozenset[str]
    peak: frozenset[str]
    division: frozenset[str]
    unrecorded: frozenset[str]


@cache
def attributes() -> Attributes:
    return Attributes(**tomllib.loads((files("app.judging.statements") / "data/attributes.toml").read_text("utf-8")))


@cache
def place_types() -> PlaceTypes:
    return PlaceTypes(**tomllib.loads((files("app.judging.statements") / "data/place_types.toml").read_text("utf-8")))


def date_of(moment: Moment, as_stated: bool = False) -> Date:
    """Gregorian, or `as_stated` in the statement's own calendar."""
    year, month, day = (as_stated and moment.julian) or (moment.year, moment.month, moment.day)
    return Date(year=year, month=month, day=day, precision=moment.precision, approximate=moment.approximate)
