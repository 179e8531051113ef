"""When a purge is pending, and when it is due."""

import pytest
import requests

from app.cli.main import run
from app.domain.purging import PROBLEM_FILE
from app.runtime.ports import LOOPBACK, free_port
from app.runtime.stand_in import standing_in
from app.store import erasure, migrations
from nightproof_client import ApiError, Nightproof


@pytest.fixture
def purged(product):
    product.cypher("MATCH (f:Format) REMOVE f.traces_since")


def state(product):
    return product.call("GET", "/status")["purge"]


@pytest.mark.parametrize("forgotten", ["memory", "source", "namespace"])
def test_a_forget_leaves_a_purge_pending_and_a_dry_run_does_not(product, purged, forgotten):
    id_ = product.call("POST", "/memories", text="Owls hoot.", thread="birds")["id"]
    product.call("DELETE", f"/memories/{id_}", dry_run=True)
    assert state(product)["pending_since"] is None

    path = {"memory": f"/memories/{id_}", "source": "/sources", "namespace": "/namespaces"}[forgotten]
    product.call("DELETE", path, id="conversation:birds" if forgotten == "source" else ...)
    product.configure()
    assert (bool(state(product)["pending_since"]), state(product)["due"]) == (True, False)


def test_status_says_that_it_is_pending_and_why_it_failed(product, monkeypatch, capsys):
    erasure.note_traces(product.graph)
    (product.services.settings.home / PROBLEM_FILE).write_text("Full")
    with product.served() as url:
        monkeypatch.setenv("NIGHTPROOF_URL", url)
        monkeypatch.setenv("NIGHTPROOF_API_KEY", product.key)
        assert run(["status"]) == 0
    printed = " ".join(capsys.readouterr().out.split())
    assert ("Purge pending since" in printed, "30 quiet minutes. The last try failed: Full" in printed) == (True, True)


def test_use_breaks_the_quiet_and_watching_does_not(product):
    quiet = product.app.extensions["quiet"]
    quiet._since -= 3600
    for path in ("/status", "/purge"):
        product.call("GET", path)
    assert quiet.seconds() >= 3600
    with product.app.test_request_context("/v1/check"):
        quiet.begin()
        assert quiet.seconds() == 0
    assert 0 < quiet.seconds() < 3600


def test_it_is_not_due_while_there_is_work(product):
    erasure.note_traces(product.graph)
    product.call("POST", "/memories", text="Owls hoot.")
    product.app.extensions["quiet"]._since -= 3600
    assert not state(product)["due"]


def test_a_store_of_the_first_release_awaits_one_purge(product, purged, monkeypatch):
    migrations.migrate(product.graph)
    assert state(product)["pending_since"] is None
    monkeypatch.setattr(migrations, "_LAST_WITHOUT_TRACES", migrations.latest_version())
    migrations.migrate(product.graph)
    assert state(product)["pending_since"]


def test_the_stand_in_is_interrupted_by_use_alone_and_frees_the_port():
    port = free_port()
    for _ in range(2):
        with standing_in(LOOPBACK, port) as wanted:
            with pytest.raises(ApiError, match="is purging"):
                Nightproof(f"http://{LOOPBACK}:{port}", "key").request("GET", "/v1/status")
            assert not wanted.is_set()
            reply = requests.post(f"http://{LOOPBACK}:{port}/v1/memories", json={"text": "Owls hoot."}, timeout=60)
            assert (reply.status_code, "Retry-After" in reply.headers, wanted.is_set()) == (503, True, True)
