from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from app.cron import next_run
from app.store import namespaces
from app.sweep.schedule import queue_due

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.fixture
def tick(graph, namespace, monkeypatch):
    namespaces.ensure(graph, namespace)
    monkeypatch.setattr(namespaces, "names", lambda graph: [namespace])  # The other tests have left hundreds.

    def tick(moment):
        return {
            each.id for each in queue_due(graph, "0 2 * * *", BERLIN, moment, namespace) if each.namespace == namespace
        }

    yield tick
    graph.driver.execute_query("MATCH (s:Sweep {trigger: 'schedule', state: 'queued'}) DELETE s")


def test_nothing_is_owed_from_before_the_first_start(tick):
    assert not tick(datetime(2026, 3, 3, 9, tzinfo=UTC))
    assert not tick(datetime(2026, 3, 4, 0, 59, tzinfo=UTC))
    assert tick(datetime(2026, 3, 4, 1, 0, 5, tzinfo=UTC))


def test_five_missed_nights_are_caught_up_once(tick):
    tick(datetime(2026, 3, 3, 9, tzinfo=UTC))
    assert len(tick(datetime(2026, 3, 8, 11, tzinfo=UTC))) == 1
    assert not tick(datetime(2026, 3, 8, 11, 1, tzinfo=UTC))


@pytest.mark.parametrize("evening", [datetime(2026, 10, 24, 22, tzinfo=UTC), datetime(2026, 3, 28, 22, tzinfo=UTC)])
def test_a_night_on_which_the_clocks_change_has_one_sweep(tick, evening):
    assert len(set().union(*(tick(evening + timedelta(minutes=35 * step)) for step in range(10)))) == 1


@pytest.mark.parametrize(
    ("days", "expected"), [("0", "Sun"), ("7", "Sun"), ("1-5", "Fri"), ("6,0", "Sat"), ("mon", "Mon")]
)
def test_days_are_numbered_as_in_cron(days, expected):
    thursday_noon = datetime(2026, 3, 5, 12, tzinfo=UTC)
    assert f"{next_run(f'0 2 * * {days}', BERLIN, thursday_noon):%a}" == expected
