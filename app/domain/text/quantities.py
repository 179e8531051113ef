"""Amounts in English and Chinese text, with their unit, rounding and bound."""

import re
from typing import Literal

from app.domain.claims import Span
from app.domain.text.dates.in_prose import written_date_spans
from app.domain.text.numerals import CHINESE, ENGLISH, read_number
from app.domain.text.script import simplified_in_place
from app.domain.text.terms import has_han
from app.domain.text.units import currency_before, unit_at
from app.domain.values import Quantity

_NOT_IN_A_CODE = r"(?<![A-Za-z0-9_#/第])(?<![A-Za-z]-)(?<!\d[.,:])"
_ROUGH = (
    r"about|around|approximately|approx\.|roughly|nearly|almost|some|circa|close to|an estimated|just (?:over|under)"
)
_LEAST = r"at least|more than|over|above|upwards of|in excess of|no (?:less|fewer) than|greater than"
_MOST = r"at most|less than|fewer than|under|below|up to|no more than"
_QUALIFIER = (
    rf"(?i)(?:(?P<rough>\b(?:{_ROUGH}) |[~≈] ?|(?:大约|(?<![纽条合公契])约|大概|将近|接近|(?<![附最])近)[为有是]?)"
    rf"|(?P<at_most>\b(?:{_MOST}) |[<≤] ?|不到|不足|不超过|少于|低于|最多|至多)"
    rf"|(?P<at_least>\b(?:{_LEAST}) |[>≥] ?|超过|至少|多于|高于|逾))$"
)
_TRAILER = r"(?P<rough>左右|上下| or so\b)|(?P<at_least>以上|\+| or more\b)|(?P<at_most>以下|以内| or (?:less|fewer)\b)"
_ABBREVIATED = {"k": 1e3, "K": 1e3, "m": 1e6, "M": 1e6, "mn": 1e6, "b": 1e9, "B": 1e9, "bn": 1e9, "tn": 1e12}
_CLASSIFIER = "[个人名位只条家座次台辆本部张件所间种项层栋套口首枚届场岁户块杯颗]"


def find_quantities(text: str) -> list[tuple[Span, Quantity]]:
    """Each amount, in order. Its span covers the number and the unit, without "about" or "more than"."""
    plain = simplified_in_place(text)
    dated = {index for span in written_date_spans(plain) for index in range(*span)}
    pattern = f"{_NOT_IN_A_CODE}{ENGLISH}"
    if has_han(plain):
        pattern = rf"{_NOT_IN_A_CODE}(?:百分之)?(?!\d[\d,.]* ?[a-z]illion){CHINESE}|{pattern}"
    found: list[tuple[Span, Quantity]] = []
    for match in re.finditer(pattern, plain, re.IGNORECASE | re.ASCII):
        if match.start() in dated or (found and match.start() < found[-1][0][1]):
            continue
        if read := _read(plain, match):
            (start, end), quantity = read
            found.append(((start, end), quantity.model_copy(update={"text": text[start:end]})))
    return found


def _read(text: str, match: re.Match[str]) -> tuple[Span, Quantity] | None:
    start, end = match.span()
    amount, step = read_number(match[0].removeprefix("百分之"))
    unit = "percent" if match[0].startswith("百分之") else None
    if currency := currency_before(text, start):
        unit, start = currency
    short = re.match(r"(?:[kKmMbB]| ?[mbt]n)(?![A-Za-z0-9])", text[end : end + 4])
    if short and (currency or short[0] in ("k", "K", "M", "bn", " bn")):
        scale = _ABBREVIATED[short[0].strip()]
        amount, step, end = round(amount * scale, 6), step * scale, end + short.end()
    end += text.startswith(("多", "余"), end)
    exceeded = bool(re.search("[多余]", text[start:end]))
    if following := unit_at(text, end):
        unit, end = unit or following[0], following[1]
        amount, step, unit, end = _with_smaller_unit(text, amount, step, unit, end)
    elif not unit and not _is_count(text, match, end):
        return None
    if re.search(r"(?:^|[\s(为是])[-−]$", text[max(start - 2, 0) : start]) and not re.search(
        r"\d -$", text[:start][-3:]
    ):
        amount, start = -amount, start - 1
    marks = [re.search(_QUALIFIER, text[max(start - 20, 0) : start]), re.match(_TRAILER, text[end : end + 10])]
    kinds = {mark.lastgroup for mark in marks if mark}
    bound: Literal["exact", "at_least", "at_most"] = (
        "at_most" if "at_most" in kinds else "at_least" if "at_least" in kinds or exceeded else "exact"
    )
    return (start, end), Quantity(amount=amount, unit=unit, step=step, approximate="rough" in kinds, bound=bound)


def _with_smaller_unit(text: str, amount: float, step: float, unit: str, end: int) -> tuple[float, float, str, int]:
    """ "2 hours 15 minutes" and "6 ft 2 inches" are one amount each."""
    smaller, ratio = {"hour": ("minute", 60), "minute": ("second", 60), "foot": ("inch", 12)}.get(unit, ("", 0))
    rest = re.match(r"(?: and | ?)(\d{1,2})", text[end : end + 8])
    following = unit_at(text, end + rest.end()) if rest else None
    if rest and following and following[0] == smaller:
        return amount * ratio + int(rest[1]), 1.0, smaller, following[1]
    short = (
        re.match(r" ?([0-5]\d)(?: ?m\b|(?![\w%])(?![.,:]\d))", text[end : end + 8]) if text[end - 1] == "h" else None
    )
    if short and unit == "hour":  # "2h 15"
        return amount * ratio + int(short[1]), 1.0, smaller, end + short.end()
    return amount, step, unit, end


def _is_count(text: str, match: re.Match[str], end: int) -> bool:
    """Not an ordinal, a time of day, a version, a code, or the "one" of "one of them"."""
    after = text[end : end + 12]
    if match[0][0].isdigit():
        return not re.match(r"[A-Za-z_]|[.:/]\d| ?[ap]\.?m\b|[点号楼]", after)
    if not match[0].isascii():
        return (len(match[0]) > 1 and match[0][-1] in "百千万亿") or (
            match[0] != "一" and bool(re.match(_CLASSIFIER, after))
        )
    if match[0].lower() != "one":
        return not re.match(r"-(?:first|second|third|fourth|fifth|quarter)", after)
    before = text[max(match.start() - 8, 0) : match.start()].lower()
    return bool(re.match(r" (?!of|another|who|that|which)[a-z]", after)) and not before.endswith(
        ("no ", "the ", "this ")
    )
