from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.domain.text.dates.periods import find_periods

ZONE = ZoneInfo("Asia/Shanghai")


@pytest.mark.parametrize(
    ("question", "first", "last"),
    [
        ("What did I do yesterday?", "2025-03-11", "2025-03-11"),
        ("What did I do last week?", "2025-03-03", "2025-03-09"),
        ("What did I do last weekend?", "2025-03-08", "2025-03-09"),
        ("上个月去了哪里", "2025-02-01", "2025-02-28"),
        ("Whom did I meet in December?", "2024-12-01", "2024-12-31"),
        ("Trips between 3 May and 9 June 2023", "2023-05-03", "2023-06-09"),
        ("What changed since January 2025?", "2025-01-01", "2025-03-11"),
    ],
)
def test_a_question_names_a_period_of_whole_days(question, first, last):
    [(_, (start, end))] = find_periods(question, datetime(2025, 3, 12, tzinfo=ZONE), "past")
    assert [f"{moment.astimezone(ZONE):%F}" for moment in (start, end - timedelta(seconds=1))] == [first, last]
