from app.sweep.gather import Gatherer
from tests.remote_host import RemoteHost

NOTHING = {"head": {"vars": []}, "results": {"bindings": []}}


def vectors(product):
    product.analyse()
    return [len(product.services.index.ids(product.namespace, label)) for label in ("Memory", "Claim", "Passage")]


def test_a_forgotten_memory_leaves_no_word_in_graph_reports_or_vectors(product):
    kept = product.add("Lu Xun was born in 1881.")
    memory_id = product.add("Albert Einstein was born in 1897.", source="Einstein notes.md")
    sweep_id = product.sweep()["sweep"]["id"]
    product.call("PATCH", f"/memories/{memory_id}", text="Albert Einstein was born in 1898.")
    product.analyse()
    product.sweep()
    [question] = product.questions()
    corrected = product.call("POST", f"/reviews/{question['id']}", ruling="accept")["memory"]["id"]
    product.analyse()

    forgotten = product.call("DELETE", f"/memories/{corrected}")

    assert set(forgotten["memory_ids"]) == {memory_id, corrected}
    assert "einstein" not in product.everything().lower()
    assert "Einstein" not in str(product.call("GET", f"/reports/{sweep_id}"))
    assert (vectors(product), product.memory(kept)["verdict"]) == ([1, 1, 0], "verified")


def test_a_claim_that_another_memory_holds_stays(product):
    product.configure(sources="snapshot")
    one, other = (product.add("Lu Xun was born in 1881.", speaker=name) for name in ("Ines", "Omar"))
    product.sweep()
    product.call("DELETE", f"/memories/{one}")
    assert product.memory(other)["verdict"] == "verified"


def test_a_paraphrase_keeps_its_own_words_only(product):
    first = product.add("My cat is called Miso.")
    second = product.add("My cat is named Miso.")
    assert product.memory(second)["duplicate_of"] == first

    product.call("DELETE", f"/memories/{first}")
    product.analyse()

    assert "called" not in product.everything()
    assert product.memory(second)["duplicate_of"] is None
    assert product.call("GET", f"/memories/{second}/explain")["claims"]


def test_a_dry_run_forgets_nothing(product):
    memory_id = product.add("Owls hoot.")
    assert product.call("DELETE", f"/memories/{memory_id}", dry_run="true")["memory_ids"] == [memory_id]
    assert product.memory(memory_id)["text"] == "Owls hoot."


def test_forgetting_a_document_takes_its_passages_and_its_evidence(product):
    source = product.document(
        "The Ostra footbridge was built in 1902. It is painted vermilion.", url="https://ostra.org/"
    )
    memory_id = product.add("The Ostra footbridge was built in 1902.", origin="ai")
    product.sweep()
    assert product.memory(memory_id)["verdict"] == "verified"

    product.call("DELETE", "/sources", id=source)

    assert (product.memory(memory_id)["confidence"], vectors(product)) == (0.3, [1, 1, 0])
    assert "vermilion" not in product.everything()


def test_a_sweep_in_flight_brings_nothing_back_and_leaves_no_request(product, monkeypatch):
    memory_id = product.add("Albert Einstein was born in 1897.")
    gather = Gatherer.gather

    def forgetting_first(self, *arguments):
        product.request("DELETE", f"/memories/{memory_id}")
        gather(self, *arguments)

    monkeypatch.setattr(Gatherer, "gather", forgetting_first)
    with RemoteHost() as host:
        host.serve("/sparql", NOTHING)
        product.configure(online=True, sources="snapshot,wikidata", wikidata_url=f"{host.url}/sparql")
        product.sweep()

    assert host.received
    assert "einstein" not in product.everything().lower()


def test_forgetting_a_namespace_takes_all_of_it_and_nothing_of_another(product):
    other = f"{product.namespace}-other"
    kept = product.call("POST", "/memories", text="Owls hoot.", namespace=other)["id"]
    product.add("Apple was founded in 1985.")
    product.sweep()
    product.call("POST", "/memories/batch", memories=[{"text": f"Note {number}."} for number in range(150)])

    assert product.call("DELETE", "/namespaces") == {"memories": 151}

    assert (product.everything(), vectors(product)) == ("[]", [0, 0, 0])
    assert product.memory(kept, namespace=other)["text"] == "Owls hoot."
