import json

import pytest

from app.demo.loading import load_sample
from nightproof_client import Nightproof

WRONG, RIGHT = "Apple was founded in 1985.", "Apple was founded in 1976."


def test_the_sample_goes_from_a_sweep_to_an_accepted_correction(cli, service, namespace):
    client = Nightproof(service.url, service.key, namespace=namespace)
    ids = {memory["text"]: memory["id"] for memory in load_sample(client, service.home)}
    assert "Nothing was sent" in cli("sweep", "--all", "--dry-run").out

    printed = cli("sweep", "--all").out

    apple = client.get(ids[WRONG])
    assert (apple["verdict"], apple["correction"]["text"]) == ("doubted", RIGHT)
    assert f"proposed: {RIGHT}" in printed
    assert "0 requests sent" in printed
    assert printed == cli("report").out
    assert "inception" in cli("show", apple["id"]).out
    assert client.get(ids["Canberra is the capital of Australia."])["verdict"] == "verified"
    assert client.get(ids["My sister Nadia is allergic to peanuts."])["verdict"] == "not_checkable"
    unknown = client.get(ids["The Kestrel Point lighthouse was built in 1874."])
    assert unknown["confidence"] == pytest.approx(unknown["prior"])
    assert "1975" in cli("check", "Microsoft was founded in 1991.").out
    assert WRONG in cli("trust", "wikidata.org", "0", "--dry-run").out

    before = [question["memory"]["id"] for question in client.reviews(limit=50)].index(apple["id"])
    cli("review", "--limit", 50, typed="s\n" * before + "a\nq\n")
    assert client.get(client.get(apple["id"])["superseded_by"])["text"] == RIGHT


@pytest.mark.slow
def test_the_demo_runs_by_itself_and_leaves_the_users_data_alone(command, tmp_path, monkeypatch, closed_port):
    monkeypatch.setenv("NIGHTPROOF_NEO4J_URL", f"bolt://127.0.0.1:{closed_port}")
    report = json.loads(command("demo", "--json").out)
    assert WRONG in [item["memory"]["text"] for item in report["doubted"]["items"]]
    assert not (tmp_path / "home").exists()
