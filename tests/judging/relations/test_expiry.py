from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.judging.relations.expiry import expiry

SHANGHAI = ZoneInfo("Asia/Shanghai")
JUST_AFTER_MIDNIGHT = datetime(2025, 3, 4, 0, 5, tzinfo=SHANGHAI)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I'm working from home today.", 5),
        ("I'm in Tokyo this week.", 10),
        ("I'm on leave until 14 March.", 15),
        ("我今天在家办公。", 5),
    ],
)
def test_a_short_lived_fact_ends_at_midnight_in_the_users_zone(stated, text, day):
    assert expiry(stated(text, JUST_AFTER_MIDNIGHT)) == datetime(2025, 3, day, tzinfo=SHANGHAI)


@pytest.mark.parametrize(
    "text",
    ["I live in Tokyo.", "I start at Bosch today.", "I bought a piano today.", "I'm in Tokyo today. I have a parrot."],
)
def test_what_may_last_does_not_expire(stated, text):
    assert expiry(stated(text)) is None
