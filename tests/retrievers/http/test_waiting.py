"""A source's turn, a slow handshake and a network that comes late are waited for."""

import math
import socket
import time
from dataclasses import replace

import pytest

from retrievers.context import Policy
from retrievers.deadline import Deadline, Patience, within
from retrievers.errors import NotSentError
from retrievers.http import transport
from retrievers.sources.wikipedia import Wikipedia
from retrievers.tiers import ask
from tests.remote_host import Answer, cleared

A_NIGHT = Patience(for_network_s=1800)


@pytest.fixture
def names(monkeypatch):
    """The names that resolve, all to loopback."""
    known, resolve = set(), socket.getaddrinfo

    def look_up(host, *rest, **options):
        if host not in known:
            raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")
        return resolve("127.0.0.1", *rest, **options)

    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return known


def test_wikipedias_pace_without_a_contact_fails_no_claim_of_a_full_unit(bench, host, context, monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: bench.now.timestamp())
    public = Wikipedia(context()).policy
    wikipedia = Wikipedia(replace(context(wikipedia_url=f"{host.url}/find"), http=bench.session))
    wikipedia.policy = public
    queries = [cleared(f"Bridge {number}", claim_id=str(number)) for number in range(24)]

    outcomes = ask([wikipedia], queries, 30, Patience())["wikipedia"]

    assert {outcome.state for outcome in outcomes} == {"empty"}
    assert (len(host.received), sum(bench.sleeps)) == (72, 11 * 62)


@pytest.mark.parametrize(("seconds", "sleeps"), [(math.inf, [200]), (100, [])])
def test_a_pause_is_sat_out_only_if_the_time_budget_has_room(bench, host, seconds, sleeps):
    host.serve("/find", Answer(status=429, headers={"Retry-After": "200"}), Answer(status=400))
    with within(Deadline(30, Patience(end=time.monotonic() + seconds))):
        bench.error()
    assert (bench.sleeps, len(host.received)) == (sleeps, 1 + len(sleeps))


def test_a_network_that_comes_late_is_waited_for_at_no_cost(bench, host, names):
    def sleep(seconds):
        bench.sleeps.append(seconds)
        if sum(bench.sleeps) > 30:
            names.add("atlas.test")

    bench.sleep = sleep
    bench.restart()
    with within(Deadline(30, A_NIGHT)):
        assert bench.get(url=f"http://atlas.test:{host.port}/find") == {"n": 1}
    assert (bench.sleeps, bench.meter.read("atlas").requests) == ([5, 5, 10, 20], 1)


def test_a_night_without_a_network_waits_once_and_suspends_no_source(bench, host, names):
    with within(Deadline(30, A_NIGHT)):
        errors = [bench.error(policy=Policy(name), url=f"http://{name}.test:{host.port}/") for name in "abab"]
    assert all("this machine may have no network" in str(error) for error in errors)
    assert 1800 <= sum(bench.sleeps) < 2000
    assert (bench.meter.read("a").failures, bench.alerts) == (0, [])


def test_a_wrong_name_is_the_sources_failure_while_another_host_answers(bench, host, names):
    names.add("atlas.test")
    with within(Deadline(30, A_NIGHT)):
        bench.get(url=f"http://atlas.test:{host.port}/find")
        error = bench.error(policy=Policy("typo"), url=f"http://altas.test:{host.port}/find")
    assert (str(error), bench.sleeps, bench.meter.read("typo").failures) == ("its name does not resolve", [], 1)


def test_a_stalled_handshake_is_not_taken_for_a_query_that_ran_too_long(bench, monkeypatch):
    monkeypatch.setattr(transport, "_CONNECT_S", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        error = bench.error(url=f"https://127.0.0.1:{mute.getsockname()[1]}/", policy=Policy("atlas", retries=0))
        assert isinstance(bench.error("b"), NotSentError)
    assert "did not answer the attempt to connect" in str(error)
    assert bench.meter.read("atlas").requests == 0
