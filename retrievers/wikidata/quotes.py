"""A fact as a sentence that a person can read."""

import calendar

from retrievers.facts import Amount, Fact, Item, Moment

_POWERS = {" ** 2": "²", " ** 3": "³", " / ": "/", "_": " "}
_SYMBOLS = {"kilometer": "km", "centimeter": "cm", "millimeter": "mm", "meter": "m", "kilogram": "kg", "minute": "min"}


def sentence(fact: Fact) -> str:
    """Such as "Lyon, head of government: Michel Noir (from 1989 until 25 June 1995)"."""
    until = f"until {_written(fact.end)}" if fact.end else "ended" if fact.ended else None
    notes = [fact.start and f"from {_written(fact.start)}", until, fact.time and f"as of {_written(fact.time)}"]
    times = " ".join(note for note in notes if note)
    return f"{fact.subject.label}, {fact.property.label}: {_written(fact.value)}" + (f" ({times})" if times else "")


def _written(value: Item | Moment | Amount) -> str:
    if isinstance(value, Item):
        return value.label or value.id
    text = _date(value) if isinstance(value, Moment) else _amount(value)
    return f"about {text}" if value.approximate else text


def _date(date: Moment) -> str:
    year, month, day = date.julian or (date.year, date.month, date.day)
    if date.precision in ("century", "decade"):
        last = year + (99 if date.precision == "century" else 9)
        return f"{abs(year)} to {abs(last)}" + (" BCE" if year < 0 else "")
    parts = [day, month and calendar.month_name[month], abs(year), year < 0 and "BCE", date.julian and "(Julian)"]
    return " ".join(str(part) for part in parts if part)


def _amount(quantity: Amount) -> str:
    unit = quantity.unit or ""
    for long, short in (_SYMBOLS | _POWERS).items():
        unit = unit.replace(long, short)
    return f"{quantity.amount:,.15g} {unit}".strip()
