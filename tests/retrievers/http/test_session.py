import gzip
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from retrievers.context import Policy
from retrievers.deadline import Deadline, within
from retrievers.errors import BadQueryError, NotSentError, UnreachableError, UnreadableReplyError
from tests.remote_host import Answer, cleared

KEY = "k3y/with+signs=0123456789"


@pytest.mark.parametrize(
    "about", [[], [cleared(cleared=False)], [cleared(), cleared(cleared=False)], [cleared(), cleared(namespace="b")]]
)
def test_nothing_leaves_without_the_gate(bench, host, about):
    assert isinstance(bench.error(about=about), NotSentError)
    assert host.received == []


def test_nothing_leaves_while_offline(bench, host):
    bench.restart(online=False)
    assert "--online" in str(bench.error())
    assert host.received == []


def test_each_request_is_in_the_ledger_with_its_outcome(bench, host):
    host.serve("/find", Answer(status=503), {"n": 1})
    bench.get("Oslo", about=[cleared(claim_id="x"), cleared(claim_id="y")])
    assert [(each.url, each.claim_ids) for each in bench.ledger.sendings] == [
        (f"{host.url}/find?q=Oslo", ("x", "y"))
    ] * 2
    assert list(bench.ledger.outcomes.values()) == ["failed: it answered 503: a fault on its side", "answered 200"]
    assert bench.session.sent == 2


def test_the_user_agent_names_the_operator(bench, host):
    bench.restart(contact="ops@example.org")
    bench.get()
    assert host.received[0].headers["User-Agent"].split()[1] == "(ops@example.org)"


def test_a_reply_is_kept_for_a_day_across_restarts(bench, host):
    host.serve("/find", {"n": 1}, {"n": 2})
    bench.get()
    bench.restart()
    bench.now += timedelta(hours=23)
    assert bench.get() == {"n": 1}
    bench.now += timedelta(hours=2)
    assert bench.get() == {"n": 2}


def test_an_unreadable_reply_is_reported_and_not_cached(bench, host):
    host.serve("/find", "<html>Maintenance</html>", {"n": 2})
    assert bench.error().excerpt == "<html>Maintenance</html>"
    assert bench.get() == {"n": 2}


def test_forgetting_any_claim_that_used_a_reply_erases_it_from_the_disk(bench, host):
    host.serve("/find", lambda request: {"about": request.parameters["q"] * 3})
    bench.get("Zanzibar", about=[cleared(claim_id="first")])
    bench.get("Zanzibar", about=[cleared(claim_id="second")])
    bench.get("Timbuktu", about=[cleared(claim_id="second", namespace="other")])
    bench.cache.forget("default", ["second"])
    on_disk = b"".join(path.read_bytes() for path in bench.home.iterdir())
    assert b"Zanzibar" not in on_disk
    assert b"Timbuktu" in on_disk


def test_identical_requests_in_flight_are_merged(bench, host):
    all_asked = threading.Barrier(5)

    def slow(_):
        all_asked.wait(5)
        threading.Event().wait(0.2)
        return {"n": 1}

    def ask(first):
        if not first:
            all_asked.wait(5)
        return bench.get(policy=Policy("atlas", cache=False))

    host.serve("/find", slow)
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(ask, [True, False, False, False, False])) == [{"n": 1}] * 5
    assert len(host.received) == 1


def test_three_retries_back_off_exponentially(bench, host):
    bench.restart(retry_wait_s=1)
    host.serve("/find", Answer(status=500))
    bench.error()
    assert (len(host.received), bench.sleeps) == (4, [1, 2, 4])


@pytest.mark.parametrize("retry_after", ["7", "Mon, 04 May 2026 12:00:07 GMT"])
def test_retry_after_is_obeyed(bench, host, retry_after):
    host.serve("/find", Answer(status=429, headers={"Retry-After": retry_after}), {"n": 1})
    assert bench.get() == {"n": 1}
    assert bench.sleeps == [7]


def test_a_long_retry_after_is_obeyed_without_sleeping(bench, host):
    host.serve("/find", Answer(status=429, headers={"Retry-After": "54000"}), {"n": 1})
    assert "429" in str(bench.error())
    bench.restart(trial=True)
    assert isinstance(bench.error("b"), NotSentError)
    assert (len(host.received), bench.sleeps) == (1, [])
    bench.now += timedelta(hours=15)
    assert bench.get("b") == {"n": 1}


def test_requests_are_spaced_by_the_rate_limit(bench):
    for word in "abc":
        bench.get(word, Policy("atlas", per_minute=12))
    assert bench.sleeps == [5, 5]


def test_a_limit_by_the_minute_allows_a_burst_and_then_waits_for_the_next_minute(bench):
    for word in "abcdefg":
        bench.get(word, Policy("atlas", per_minute=3, bursts=True))
    assert bench.sleeps == [62, 62]


@pytest.mark.parametrize(
    ("policy", "settings"),
    [
        (Policy("atlas", per_day=2), {}),
        (Policy("atlas", per_day=99), {"daily_requests": {"atlas": 2}}),
        (Policy("atlas", dollars_each=0.1), {"daily_dollars": 0.2}),
    ],
)
def test_a_daily_budget_outlasts_a_restart_and_ends_at_midnight(bench, host, policy, settings):
    for word in "ab":
        bench.restart(**settings)
        bench.get(word, policy)
    assert "budget" in str(bench.error("c", policy))
    assert bench.get("a", policy) == {"n": 1}
    bench.now += timedelta(hours=12)
    bench.get("c", policy)
    assert len(host.received) == 3


def test_a_sweeps_request_budget_is_a_hard_cap(bench):
    bench.session.allow(1)
    bench.get("a")
    assert "sweep's request budget" in str(bench.error("b"))


def test_a_failing_source_is_suspended_with_one_alert_and_tried_later(bench, host):
    host.serve("/find", Answer(status=403))
    problems = [str(bench.error(word)) for word in "abcd"]
    assert problems[3].startswith("suspended until 2026-05-04 12:15")
    bench.now += timedelta(minutes=16)
    bench.error("e")
    assert str(bench.error("f")).startswith("suspended until 2026-05-04 12:46")
    assert (len(host.received), len(bench.alerts)) == (4, 1)
    host.serve("/find", {"n": 1})
    bench.restart(trial=True)
    bench.get()
    assert bench.meter.read("atlas").suspended_until is None


def test_a_mended_url_is_not_bound_by_the_old_ones_suspension(bench, host):
    for word in "abc":
        bench.error(word, url=f"http://localhost:{host.port}/wrong")
    assert (len(bench.alerts), bench.get()) == (1, {"n": 1})


def test_a_login_in_a_url_is_used_but_not_entered_in_the_ledger(bench, host):
    bench.get(url=f"http://owner:hunter2@127.0.0.1:{host.port}/find")
    assert host.received[0].headers["Authorization"].startswith("Basic")
    assert "hunter2" not in repr(bench.ledger.sendings)


def test_refused_queries_suspend_nothing(bench, host):
    host.serve("/find", Answer(status=400))
    assert all(isinstance(bench.error(word), BadQueryError) for word in "abcde")
    assert (len(host.received), bench.alerts) == (5, [])


def test_a_dead_host_fails_the_rest_of_a_sweep_without_requests(bench):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        assert isinstance(bench.error("a", url=url), UnreachableError)
        assert isinstance(bench.error("b", url=url), NotSentError)
    assert bench.session.sent == 4
    bench.session.allow(None)
    assert bench.get() == {"n": 1}


@pytest.mark.parametrize("answer", [Answer(hang=True), Answer(drip=True)])
def test_a_reply_that_never_ends_times_out(bench, host, answer):
    host.serve("/find", answer)
    assert "did not answer" in str(bench.error(policy=Policy("atlas", timeout_s=0.1, retries=0)))


def test_the_tiers_deadline_is_not_held_against_the_source(bench, host):
    host.serve("/find", Answer(hang=True))
    with within(Deadline(0.1)):
        assert isinstance(bench.error(), NotSentError)
    assert bench.meter.read("atlas").failures == 0


def test_the_size_cap_counts_unpacked_bytes(bench, host):
    host.serve("/find", Answer(gzip.compress(b" " * 5_000_000), headers={"Content-Encoding": "gzip"}))
    assert "larger than" in str(bench.error(policy=Policy("atlas", max_bytes=100_000)))


def test_a_cut_off_body_is_retried_and_then_unreadable(bench, host):
    host.serve("/find", Answer({"name": "Oslo"}, cut_off=True))
    assert isinstance(bench.error(), UnreadableReplyError)
    assert len(host.received) == 4


def test_an_api_is_not_followed_to_another_address(bench, host):
    host.serve("/find", Answer(status=302, headers={"Location": "/elsewhere"}))
    bench.error()
    assert host.paths() == ["/find"]


def test_a_key_is_sent_but_never_written_down(bench, host, caplog):
    caplog.set_level(logging.DEBUG)
    policy = Policy("atlas", secrets=(KEY,))
    host.serve("/find", {"echo": KEY}, f"bad key {KEY}")
    bench.get("a", policy, key=KEY)
    error = bench.error("b", policy, key=KEY)
    assert host.received[0].parameters["key"] == KEY
    assert "/find?q=a" in caplog.text
    written = [caplog.text, error, error.excerpt, policy, bench.ledger.sendings, bench.cache.path.read_bytes()]
    assert "0123456789" not in repr(written)
