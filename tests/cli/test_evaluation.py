import json
from xml.etree import ElementTree

import pytest

from app.cli.main import run
from app.domain.confidence.parameters import Parameters
from nightproof_client import Nightproof
from tests.waiting import eventually

HANDBOOK = {
    "title": "Lighthouses",
    "url": "https://coast.example/lighthouses",
    "trusted": True,
    "text": "The Skarven Lighthouse was built in 1871. The Tolmie Lighthouse was built in 1904.",
}
LABELS = """claim;label;correction
The Skarven Lighthouse was built in 1871.;true;
The Tolmie Lighthouse was built in 1948.;false;1904
The Tolmie Lighthouse was built in 1904.;false;
Mount Orrin is 3,100 metres high.;true;
"""


@pytest.fixture
def client(service, namespace, tmp_path, monkeypatch):
    """The commands get a data folder of their own, so that a refit does not reach the shared service."""
    for name, value in {"URL": service.url, "API_KEY": service.key, "HOME": tmp_path, "NAMESPACE": namespace}.items():
        monkeypatch.setenv(f"NIGHTPROOF_{name}", str(value))
    with Nightproof(namespace=namespace) as connected:
        connected.request("POST", "/v1/documents/batch", body={"documents": [HANDBOOK]})
        eventually(lambda: connected.request("GET", "/v1/status")["backlog"] == 0, 300)
        yield connected


def test_a_file_that_cannot_be_read_fails_before_the_service_is_asked(tmp_path, capsys):
    (tmp_path / "labels.csv").write_text("text,label\nOwls dream.,perhaps\n")
    assert run(["eval", str(tmp_path / "labels.csv")]) == 1
    assert "line 2 has the label 'perhaps'" in capsys.readouterr().err


@pytest.mark.slow
def test_eval_scores_labelled_claims_beside_the_baseline_and_stores_nothing(client, tmp_path, capsys):
    labels, picture = tmp_path / "labels.csv", tmp_path / "reliability.svg"
    labels.write_text(LABELS)
    assert run(["eval", str(labels), "--json", "--diagram", str(picture)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["nightproof"]["coverage"], result["nightproof"]["accuracy"]) == (0.75, pytest.approx(2 / 3))
    assert result["baseline"]["coverage"] < 0.75
    assert (result["corrections"]["claims"], [miss["line"] for miss in result["misses"]]) == (1, [4])
    assert ElementTree.parse(picture).findall("{*}circle")
    assert run(["eval", str(labels)]) == 0
    assert "line 4, labelled false: The Tolmie" in capsys.readouterr().out
    assert client.request("GET", "/v1/memories")["results"] == []


@pytest.mark.slow
def test_calibrate_refuses_a_ruling_alone_and_refits_with_enough_labels(client, tmp_path, capsys):
    memory = {"text": "The Tolmie Lighthouse was built in 1948.", "origin": "user"}
    client.request("POST", "/v1/memories/batch", body={"memories": [memory]})
    sweep = client.request("POST", "/v1/sweeps", body={"all": True})
    eventually(lambda: client.request("GET", f"/v1/sweeps/{sweep['id']}")["state"] == "completed", 300)
    (question,) = client.request("GET", "/v1/reviews")["results"]
    client.request("POST", f"/v1/reviews/{question['id']}", body={"ruling": "confirm"})
    assert run(["calibrate"]) == 1
    assert "1 true and 0 false claims are too few" in capsys.readouterr().err

    labels = tmp_path / "labels.jsonl"
    rows = [{"text": f"Mount Orrin has {n + 2} glaciers.", "label": n % 4 > 0, "origin": "ai"} for n in range(40)]
    labels.write_text("\n".join(map(json.dumps, rows)))
    assert run(["calibrate", str(labels), "--dry-run"]) == 0
    assert "Nothing was written" in capsys.readouterr().out
    assert Parameters.load(tmp_path) == Parameters.shipped()
    assert run(["calibrate", str(labels), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["held_out"]["claims"] == 41
    assert Parameters.load(tmp_path).priors["ai"] > Parameters.shipped().priors["ai"]
