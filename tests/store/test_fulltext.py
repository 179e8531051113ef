import re
from datetime import UTC, datetime, timedelta, timezone

from hypothesis import given, settings
from hypothesis import strategies as st

from app.store.fulltext import lucene, scope

ZONES = st.sampled_from([UTC, timezone(timedelta(hours=14)), timezone(timedelta(hours=-11))])
MOMENTS = st.datetimes(datetime(1000, 1, 1), datetime(9000, 1, 1), timezones=ZONES)  # noqa: DTZ001


@settings(derandomize=True)
@given(MOMENTS, st.sampled_from([1, 11, 63, 64, 400, 1790, 1800, 20_000]), st.floats(0, 1))
def test_a_query_for_a_period_matches_whatever_was_said_in_it(start, days, share):
    length = timedelta(days=days)
    [times] = re.findall(r"scope:\((.*?)\)", lucene("notes", ["heron"], (start, start + length)))
    assert set(times.split()) & set(scope("notes", start + share * length).split())
    assert len(times.split()) <= 66


def test_a_period_of_centuries_narrows_nothing():
    centuries = datetime(1800, 1, 1, tzinfo=UTC), datetime(2000, 1, 1, tzinfo=UTC)
    assert lucene("notes", ["heron"], centuries) == lucene("notes", ["heron"])
