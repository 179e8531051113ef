"""A statement from a knowledge base, with what a judge needs to compare it with a claim."""

import re
from typing import Literal

from pydantic import BaseModel, ConfigDict

Day = tuple[int, int, int]
Wording = Literal["own", "alias", "similar", "taken"]
"""The claim's words for the attribute are the property's label, an alias of it, merely like it, or another's name."""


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


class Fact(_Part):
    subject_id: str
    subject_name: str
    property_id: str
    property_label: str
    sentence: str
    """The property as an English sentence with `{subject}` and `{value}`."""
    chinese_sentences: tuple[str, ...] = ()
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

    link: float = 1.0
    """How likely it is that the claim means this subject rather than a namesake."""
    wording: Wording = "own"
    inverse: bool = False
    """Its subject is the claim's value, so its value answers to the claim's subject."""
    title: bool = False
    """Its value is the office that the claim's attribute and other name spell together: "President of" "Chile"."""
    named: dict[str, tuple[Item, ...]] = {}
    """What the name to be compared with the value, and each of its `name_parts`, can mean; likeliest first."""


def name_parts(name: str) -> list[str]:
    """A place and those said to contain it: "Jasper, Alabama"."""
    return [part.strip() for part in re.split("[,，]", name) if part.strip()]
