"""What a source's outage costs the nights that follow."""

import pytest

from app.store import sweeps
from app.sweep.schedule import request_sweep
from tests.name_list import name_list
from tests.remote_host import Answer, RemoteHost

NAMES = [f"{name} Bridge" for name in ("Ostra", "Velm", "Harn", "Tolle", "Skarn", "Brenna")]
BRIDGES = [f"The {name} opened in 1932." for name in NAMES]
WIKIPEDIA, GDELT = "/w/api.php", "/api/v2/doc/doc"
NOTHING, DOWN = {}, Answer(status=503)


@pytest.fixture
def host(product, tmp_path):
    product.configure(public_names=name_list(tmp_path, *NAMES))
    with RemoteHost() as running:
        urls = {"wikipedia_url": running.url + WIKIPEDIA, "gdelt_url": running.url}
        product.configure(online=True, sources="documents,wikipedia,gdelt", retry_wait_s=0, **urls)
        yield running
    product.cypher("MATCH (m:Meter) DELETE m")


def store_bridges(product):
    stored = product.call("POST", "/memories/batch", memories=[{"text": text} for text in BRIDGES])["results"]
    product.analyse()
    return [memory["id"] for memory in stored]


def next_night(product, host):
    """Suspensions have run out by then, and so has the cache."""
    product.cypher("MATCH (m:Meter) DELETE m")
    product.services.cache.path.unlink(missing_ok=True)
    host.received.clear()
    return product.sweep()


def test_a_failing_source_gets_a_few_claims_a_night_and_all_once_it_is_back(product, host):
    ids = store_bridges(product)
    host.serve(WIKIPEDIA, NOTHING)
    host.serve(GDELT, DOWN)

    assert product.sweep()["sweep"]["total"] == 6
    assert {(each["verdict"], each["confidence"]) for each in map(product.memory, ids)} == {("inconclusive", 0.8)}

    assert next_night(product, host)["sweep"]["total"] == 3
    assert WIKIPEDIA not in host.paths()

    host.serve(GDELT, NOTHING)
    report = next_night(product, host)
    assert (report["checked"], report["sweep"]["done"], report["sweep"]["total"]) == ({"inconclusive": 6}, 6, 6)
    assert host.paths().count(GDELT) == 6

    assert next_night(product, host)["sweep"]["total"] == 0


def test_a_source_whose_daily_budget_runs_out_brings_no_more_claims_back(product, host):
    product.configure(sources="gdelt", daily_requests={"gdelt": 1})
    store_bridges(product)
    host.serve(GDELT, NOTHING)

    assert product.sweep()["checked"] == {"inconclusive": 1}
    report = next_night(product, host)
    assert (report["sweep"]["total"], report["checked"]) == (3, {"inconclusive": 1})


def test_a_stop_ends_the_wait_for_a_source_and_uses_up_no_attempt(product, host):
    product.add(BRIDGES[0])
    host.serve(WIKIPEDIA, Answer(status=429, headers={"Retry-After": "200"}))
    queued = request_sweep(product.graph, product.namespace)

    interrupted = product.services.sweeper().run(queued, stopping=lambda: bool(host.received))

    [check] = sweeps.open_checks(product.graph, interrupted)
    assert (interrupted.state, check.state, check.attempts, len(host.received)) == ("running", "pending", 0, 1)
    sweeps.update(product.graph, interrupted, state="failed")
