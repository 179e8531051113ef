from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from app.domain.text.dates.in_prose import find_dates, spell

WEDNESDAY = datetime(2026, 3, 11, 9, tzinfo=UTC)


def spelt(text, at=None, tense="present"):
    return [spell(date) for _, date in find_dates(text, at, tense)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("signed on 4th of July, 1776", ["4 July 1776"]),
        ("on Sept. 9, 1999 and on 2001-02-03", ["9 September 1999", "3 February 2001"]),
        ("in March 1912", ["March 1912"]),
        ("killed in 44 BC", ["44 BCE"]),
        ("built in 537.", ["537"]),
        ("in the 1920s and the nineteenth century", ["1920s", "19th century"]),
        ("from 2 May to 9 June 2012", ["2 May 2012", "9 June 2012"]),
        ("the 1914–18 war", ["1914", "1918"]),
        ("470–399 BC", ["470 BCE", "399 BCE"]),
        ("25/12/2020", ["25 December 2020"]),
        ("一九四九年十月一日", ["1 October 1949"]),
        ("西元前221年", ["221 BCE"]),
        ("民國38年", ["1949"]),
        ("20世紀80年代", ["1980s"]),
        ("2024年3月起,2025年1月止", ["March 2024", "January 2025"]),
    ],
)
def test_a_date_keeps_the_precision_of_its_text(text, expected):
    assert spelt(text) == expected


@pytest.mark.parametrize(
    "text",
    ["1984 metres", "$1999", "1500 people", "a population of 1850", "OPS-2019", "v1.2020", "长达300年", "30 February"],
)
def test_other_numbers_are_not_dates(text):
    assert spelt(text, WEDNESDAY) == []


def test_a_day_and_month_in_doubtful_order_give_only_the_year():
    assert spelt("03/04/2020") == ["2020"]


@pytest.mark.parametrize(
    ("text", "tense", "expected"),
    [
        ("yesterday", "past", "10 March 2026"),
        ("last week", "past", "2 March 2026"),
        ("last Wednesday", "past", "4 March 2026"),
        ("on Monday", "past", "9 March 2026"),
        ("on Monday", "future", "16 March 2026"),
        ("last November", "past", "November 2025"),
        ("three months ago", "past", "December 2025"),
        ("on 3 May", "past", "3 May 2025"),
        ("on 3 May", "present", "3 May 2026"),
        ("下週五", "future", "20 March 2026"),
        ("去年8月", "past", "August 2025"),
        ("两年前", "past", "2024"),
    ],
)
def test_a_relative_date_is_resolved_from_when_it_was_said(text, tense, expected):
    assert spelt(text, WEDNESDAY, tense) == [expected]


def test_yesterday_is_that_of_the_speakers_zone():
    instant = datetime(2026, 3, 10, 16, 30, tzinfo=UTC)
    assert spelt("昨天", instant.astimezone(ZoneInfo("Asia/Shanghai"))) == ["10 March 2026"]
    assert spelt("昨天", instant) == ["9 March 2026"]


def test_without_a_time_of_speaking_nothing_is_guessed():
    assert spelt("yesterday, and on 3 May") == []


def test_a_title_holds_no_relative_date():
    assert spelt("She reads USA Today", WEDNESDAY) == []


def test_a_date_knows_its_span_and_that_it_is_rough():
    text = "Built circa 1450."
    [((start, end), date)] = find_dates(text)
    assert (text[start:end], date.text, date.approximate) == ("1450", "1450", True)
