"""The worker's own clock starts the sweep."""

import pytest


@pytest.mark.slow
def test_a_scheduled_sweep_takes_a_weak_claim_and_its_neighbour_and_leaves_a_settled_one_alone(install):
    installation = install()
    client = installation.client()
    neighbour, settled = "Marie Curie was born in Warsaw.", "Canberra is the capital of Australia."
    client.add_many([{"text": neighbour}, {"text": settled}])
    client.sweep()
    [weak] = client.add("Marie Curie was born in 1887.", origin="ai")["results"]
    installation.settle()
    installation.stop()

    installation.settings.sweep_cron = "* * * * *"
    installation.start()
    swept = installation.patiently(
        lambda: [each for each in client.request("GET", "/v1/sweeps")["results"] if each["trigger"] == "schedule"]
    )[-1]
    installation.swept(swept)

    query = f"MATCH (:Check {{sweep_id: '{swept['id']}'}})-[:CHECKS]->(c) RETURN c.text ORDER BY c.text"
    assert client.request("POST", "/v1/cypher", body={"query": query})["rows"] == [[weak["text"]], [neighbour]]
    assert client.get(weak["id"])["verdict"] == "doubted"
