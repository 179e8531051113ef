"""The worker has settings of its own, as in its own process. Wikipedia and the list of names are played on loopback."""

import threading

import pytest

from app.privacy.name_lists import name_lists
from app.runtime import consent
from app.runtime.configuration import load_settings
from app.store import sweeps
from app.sweep.schedule import request_sweep
from app.worker.loops import Loops
from tests.name_list import titles
from tests.product import Product
from tests.remote_host import Answer, RemoteHost
from tests.waiting import eventually
from tests.web.pages.visitor import Visitor

WIKIPEDIA = "/w/api.php"
BRIDGE = "The Ostra Bridge opened in 1932."


@pytest.fixture
def host(product, tmp_path, monkeypatch):
    monkeypatch.setattr("app.privacy.name_lists.cache_folder", lambda: tmp_path / "cache")
    with RemoteHost() as running:
        running.serve("/titles.gz", titles("Ostra Bridge"))
        running.serve(WIKIPEDIA, {})
        product.configure(
            sources="wikipedia", wikipedia_url=running.url + WIKIPEDIA, public_names=f"{running.url}/titles.gz"
        )
        yield running
    product.cypher("MATCH (m:Meter) DELETE m")


@pytest.fixture
def owner(product, host):
    return Visitor(product).sign_in(product.key)


@pytest.fixture
def loops(product, host, _models, monkeypatch):
    def own(graph):  # The graph is shared with other tests, and holds their sweeps too.
        return next((each for each in sweeps.recent(graph, product.namespace, 1) if not each.finished_at), None)

    monkeypatch.setattr(sweeps, "next_unfinished", own)
    apart = Product(product.services.settings.model_copy(), product.namespace, _models)
    yield Loops(apart.services)
    apart.close()


def test_consent_reaches_the_worker_at_once_and_is_kept_for_the_next_start(product, host, owner, loops):
    def requests_of_a_sweep():
        host.received.clear()
        product.services.cache.path.unlink(missing_ok=True)
        owner.open("/sweeps").press("Check every claim")
        assert loops.sweep()
        return [each.headers["User-Agent"] for each in host.received]

    product.add(BRIDGE)
    loops.heed_consent()
    assert (host.received, requests_of_a_sweep()) == ([], [])

    refused = owner.open("/privacy").press("Allow", contact="me")
    assert (len(refused.problems), refused.typed("contact"), product.call("GET", "/status")["online"]) == (
        1,
        ["me"],
        False,
    )
    allowed = refused.press("Allow", contact="me@example.org")
    loops.heed_consent()
    assert (host.paths(), name_lists(product.services.settings)[0].index.exists()) == (["/titles.gz"], True)
    assert "me@example.org" in requests_of_a_sweep()[0]
    assert load_settings(home=product.services.settings.home).online

    allowed.press("Switch outside sources off")
    allowed.press("Save the address", contact="")
    assert (requests_of_a_sweep(), product.call("GET", "/status")["online"]) == ([], False)
    kept = load_settings(home=product.services.settings.home)
    assert (kept.online, kept.contact, consent.is_undecided(kept)) == (False, None, False)


@pytest.mark.slow
def test_withdrawing_ends_a_running_sweeps_requests_and_it_finishes_without_them(product, host, owner, loops):
    product.add(BRIDGE)
    host.serve(WIKIPEDIA, Answer(status=429, headers={"Retry-After": "200"}))
    allowed = owner.open("/privacy").press("Allow")
    request_sweep(product.graph, product.namespace)
    (sweeping := threading.Thread(target=loops.sweep, daemon=True)).start()
    eventually(lambda: WIKIPEDIA in host.paths())

    allowed.press("Switch outside sources off")
    eventually(lambda: not sweeping.is_alive())
    assert loops.sweep()
    assert host.paths().count(WIKIPEDIA) == 1
    assert "switched off during this sweep" in owner.open("/").text


def test_a_withdrawal_outranks_the_settings_that_a_restarted_worker_is_handed(product, owner):
    handed = product.services.settings.model_copy(update={"online": True})
    (handed.home / "nightproof.toml").write_text("not = = TOML")
    page = owner.open("/privacy")
    assert "only until the next start" in page.press("Allow").text
    owner.open("/privacy").press("Switch outside sources off")
    assert consent.follow(handed) is False


@pytest.mark.slow
def test_a_name_is_approved_and_later_refused(product, host, owner):
    product.add("The Velm Bridge opened in 1932.")
    owner.open("/privacy").press("Allow")
    product.sweep()
    waiting = owner.open("/names")
    assert (waiting.press("Approve the ticked").problems, WIKIPEDIA in host.paths()) == (
        ["Tick at least one name first."],
        False,
    )

    [name] = waiting.all("//input[@name='shown']/@value")
    decided = waiting.press("Approve the ticked", name=name).follow("Decided")
    product.sweep()
    assert "Velm" in str(host.received[-1].parameters)
    decided.press("Refuse instead")
    assert [rule["kind"] for rule in product.call("GET", "/privacy/rules")["results"]] == ["refused"]
    assert decided.press("Approve", name="?!").problems == ["A name must hold a letter or a digit."]
