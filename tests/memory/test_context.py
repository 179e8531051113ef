import pytest

from app.domain.context import Context
from app.extraction.extractor import Extractor

PARENT = "Ottoline Quibble runs the tannery."


def search(product, query):
    return product.call("POST", "/search", query=query)["results"]


@pytest.fixture
def heard(monkeypatch):
    """The utterances that reach extraction."""
    utterances, extract = [], Extractor.extract
    monkeypatch.setattr(Extractor, "extract", lambda self, given: utterances.extend(given) or extract(self, given))
    return utterances


def test_a_repeat_needs_the_same_context(product):
    contexts = ["Heron", {"title": "Heron"}, "Osprey", None, {}, ""]
    drafts = [{"text": "The budget is 40,000.", "context": each} for each in contexts]
    stored = product.call("POST", "/memories/batch", memories=drafts)["results"]
    assert [each["repeat"] for each in stored] == [False, True, False, False, True, True]
    assert [each["trail"] for each in stored] == ["Heron", "Heron", "Osprey", None, None, None]


@pytest.mark.parametrize("context", [{"columns": ["Port", "Hours", "Fare"]}, {"titel": "Ferries"}, "x" * 501, 7])
def test_a_bad_context_is_refused_by_name(product, context):
    reply = product.request("POST", "/memories", text="Oslo | 20", context=context)
    assert (reply.status_code // 100, "context" in reply.text, product.texts()) == (4, True, [])


def test_extraction_gets_the_context_and_the_turn_before_which_is_not_copied(heard, product):
    first = product.add("Have you been to Tromsø? " * 30, thread="chat")
    product.add("Another talk.", thread="other")
    product.add("It lies on an island.", thread="chat", context="Trips")
    product.add("Twice.", thread="chat", context={"previous": "How often?"})

    none, _, answer, given = (each.context for each in heard)
    assert (none, answer.title, given) == (None, "Trips", Context(previous="How often?"))
    assert (answer.previous[:24], len(answer.previous)) == ("Have you been to Tromsø?", 500)
    product.call("DELETE", f"/memories/{first}")
    assert "Tromsø" not in product.everything()


def test_recall_finds_a_line_by_its_context_and_shows_it(product):
    heron = product.add("Due in March.", context={"title": "Heron", "aliases": ["HRN-7"], "headings": ["Permit"]})
    product.add("Due in May.", context={"title": "Osprey", "headings": ["Permit"]})
    product.add("Book the ferry", context={"title": "Trips", "task": "cancelled"})

    assert [search(product, query)[0]["id"] for query in ("When is Heron's permit due?", "HRN-7")] == [heron, heron]
    assert '"Due in March." (in "Heron › Permit")' in product.call("POST", "/context", query="Heron permit")["text"]
    assert search(product, "ferry")[0]["caveat"] == "Cancelled: this task was called off."


def test_secrets_in_a_context_and_those_that_it_labels_are_masked(product):
    product.add("Router in the hall.", context={"parents": ["The wifi password is tulip4471"]})
    product.add("Router | crocus9902", context={"columns": ["Device", "Password"]})
    product.add("aster5530", context={"title": "Router", "parents": ["Password:"]})

    found = search(product, "router")
    shown = f"{found} {product.call('POST', '/context', query='router')}"
    assert (len(found), [each for each in ("tulip", "crocus", "aster") if each in shown]) == (3, [])


def test_a_forgotten_parent_leaves_its_children_but_not_those_of_its_twin(product):
    parent = product.add(PARENT, context="Town")
    child = product.add("She is 54.", context={"title": "Town", "parents": [PARENT]})
    before = product.services.index.vectors(product.namespace, "Memory", [child])[child]
    product.call("DELETE", f"/memories/{parent}")

    assert "quibbl" not in product.everything().casefold()
    product.analyse()
    after = product.services.index.vectors(product.namespace, "Memory", [child])[child]
    assert (product.memory(child)["trail"], product.memory(child)["analysis"]) == ("Town", "done")
    assert float(before @ after) < 0.9

    other = product.add("She is 54.", context={"title": "Novel", "parents": [PARENT]})
    product.call("DELETE", f"/memories/{product.add(PARENT, context='Town')}")
    assert product.memory(other)["context"]["parents"] == [PARENT]


def test_a_correction_inherits_the_context(product):
    product.add("Apple was founded in 1985.", context="Firms")
    product.sweep()
    [question] = product.questions()
    corrected = product.call("POST", f"/reviews/{question['id']}", ruling="accept")["memory"]
    assert (corrected["origin"], corrected["trail"]) == ("corrected", "Firms")
