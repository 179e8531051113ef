"""A statement from a knowledge base, with what a judge needs to compare it with a claim."""

import re
from typing import Literal

from pydantic import BaseModel, ConfigDict

Day = tuple[int, int, int]
Kind = Literal["date", "quantity", "item"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Item(_Part):
    id: str
    label: str | None = None
    """In the claim's language where there is one."""
    names: tuple[str, ...] = ()
    """Labels and aliases."""
    types: tuple[str, ...] = ()
    """The English labels of what it is an instance of."""
    within: frozenset[str] = frozenset()
    """The ids of all places known to contain it."""
    countries: frozenset[str] = frozenset()
    administered: bool = False
    """Its administrative parent is known, so `within` should hold its provinces too."""


class Moment(_Part):
    year: int
    """44 BCE is -44. A decade or century has its first year."""
    month: int | None = None
    day: int | None = None
    precision: Literal["century", "decade", "year", "month", "day"] = "year"
    approximate: bool = False
    julian: Day | None = None
    """The same day in the Julian calendar, where the statement was made in it."""


class Amount(_Part):
    amount: float
    step: float = 0.0
    """The place value of its last significant digit, or the width of its stated bounds."""
    unit: str | None = None
    """A pint unit, an ISO currency code, `percent`, the id of a unit that has no such name, or None for a count."""
    approximate: bool = False


class Subject(_Part):
    id: str
    name: str
    """By which the claim may mean it."""
    label: str
    types: tuple[str, ...] = ()
    sitelinks: int | None = None
    link: float = 1.0
    """How likely it is that the name means this item rather than another in the knowledge base."""
    connected: bool = False
    """A statement links it to another of the claim's names."""


class Property(_Part):
    id: str
    kind: Kind
    label: str
    labels: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    sentence: str
    """In English, with `{subject}` and `{value}`."""
    chinese_sentence: str | None = None
    group: str | None = None
    """Shared by properties that editors use for one another."""


class Fact(_Part):
    subject: Subject
    property: Property
    value: Item | Moment | Amount
    preferred: bool = False
    start: Moment | None = None
    end: Moment | None = None
    ended: bool = False
    """It has an end, though perhaps an unknown one."""
    time: Moment | None = None
    """The point in time that it describes."""
    partial: bool = False
    """It applies to a part of the subject only."""
    named: dict[str, tuple[Item, ...]] = {}
    """What each of the claim's names, and each of their `name_parts`, can mean; likeliest first."""


def name_parts(name: str) -> list[str]:
    """A place and those said to contain it: "Jasper, Alabama"."""
    return [part.strip() for part in re.split("[,，]", name) if part.strip()]
