from datetime import UTC, datetime

import pytest

from app.domain.text.dates.in_questions import asked_periods

AT = datetime(2026, 12, 31, 9, tzinfo=UTC)


def days(question):
    return [f"{start:%F} {end:%F}" for _, (start, end) in asked_periods(question, AT)]


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("who did i see in may", "2026-05-01 2026-06-01"),
        ("plans from march 2025", "2025-03-01 2025-04-01"),
        ("what happened on 3 march", "2026-03-03 2026-03-04"),
        ("between jan and march", "2026-01-01 2026-04-01"),
        ("from november to february 2025", "2024-11-01 2025-03-01"),
        ("since october", "2026-10-01 2026-12-31"),
        ("the past 7 days", "2026-12-24 2026-12-31"),
        ("Last two weeks", "2026-12-17 2026-12-31"),
        ("in the last month", "2026-11-30 2026-12-31"),
        ("last month", "2026-11-01 2026-12-01"),
        ("over the past few days", "2026-12-27 2026-12-31"),
        ("last 24 hours", "2026-12-30 2026-12-31"),
        ("最近七天", "2026-12-24 2026-12-31"),
        ("过去3个月", "2026-09-30 2026-12-31"),
        ("近半年", "2026-06-30 2026-12-31"),
    ],
)
def test_a_period_is_read_as_people_type_it(question, period):
    assert days(question) == [period]


@pytest.mark.parametrize(
    "question", ["what may happen", "this may be wrong", "the last day of school", "past 99999999999 years"]
)
def test_what_only_looks_like_one_is_none(question):
    assert days(question) == []
