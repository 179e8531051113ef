"""Wikidata's times: astronomical years, precision codes and two calendars."""

import re

from retrievers.facts import Day, Moment

JULIAN = "Q1985786"
CENTURY, DECADE, YEAR, MONTH, DAY = 7, 8, 9, 10, 11
_TIME = re.compile(r"([+-]?\d{4,})(?:-(\d\d))?(?:-(\d\d))?(?:T.*|Z)?")


def parts(text: str) -> Day | None:
    """Year, month and day of an XML Schema date, with 0 for what is left out."""
    match = _TIME.fullmatch(text)
    return (int(match[1]), int(match[2] or 0), int(match[3] or 0)) if match else None


def moment(text: str, precision: int | None, julian: bool = False, approximate: bool = False) -> Moment | None:
    """None for an unknown value, or one coarser than a century."""
    if (found := parts(text)) is None:
        return None
    year, month, day = found
    if precision is None and "T" not in text:
        precision = DAY if day else MONTH if month else YEAR
    if precision is None:  # A truthy value has none, and a year alone is written as 1 January.
        precision = YEAR if month <= 1 and day <= 1 else MONTH if day <= 1 else DAY
    if precision < CENTURY:
        return None
    if precision == CENTURY:  # Wikidata's 19th century is any year from 1801 to 1900.
        first = (year - 1) // 100 * 100 if year > 0 else year // 100 * 100
        return Moment(year=first, precision="century", approximate=approximate)
    if precision == DECADE:
        first = year // 10 * 10 if year > 0 else -(-year // 10 * 10) - 9
        return Moment(year=first, precision="decade", approximate=approximate)
    if precision == YEAR or not month:
        return Moment(year=_historical(year), approximate=approximate)
    if precision == MONTH or not day:
        return Moment(year=_historical(year), month=month, precision="month", approximate=approximate)
    old_year, old_month, old_day = to_julian(found)
    old = (_historical(old_year), old_month, old_day) if julian else None
    return Moment(year=_historical(year), month=month, day=day, precision="day", approximate=approximate, julian=old)


def to_julian(gregorian: Day) -> Day:
    return _from_count(_count(gregorian, julian=False), julian=True)


def to_gregorian(julian: Day) -> Day:
    return _from_count(_count(julian, julian=True), julian=False)


def _historical(year: int) -> int:
    """RDF has a year 0, so that 44 BCE is -43."""
    return year if year > 0 else year - 1


def _count(date: Day, julian: bool) -> int:
    """The Julian day number. `datetime` knows neither that calendar nor years before 1."""
    year, month, day = date
    years, months = year + 4800 - (month < 3), (month + 9) % 12
    days = day + (153 * months + 2) // 5 + 365 * years + years // 4
    return days - 32083 if julian else days - years // 100 + years // 400 - 32045


def _from_count(count: int, julian: bool) -> Day:
    centuries = 0 if julian else (4 * (count + 32044) + 3) // 146097
    days = count + 32082 if julian else count + 32044 - 146097 * centuries // 4
    years = (4 * days + 3) // 1461
    days -= 1461 * years // 4
    months = (5 * days + 2) // 153
    return 100 * centuries + years - 4800 + months // 10, (months + 2) % 12 + 1, days - (153 * months + 2) // 5 + 1
