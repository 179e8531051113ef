from concurrent.futures import ThreadPoolExecutor
from zoneinfo import ZoneInfo

import pytest

from app.domain.memories import Draft


def store(product, text, **fields):
    return product.call("POST", "/memories", text=text, **fields)


def test_a_memory_is_found_by_its_words_before_any_analysis(product):
    stored = store(product, "The locker code hint is marigold.")
    assert (stored["analysis"], stored["author"]) == ("pending", "owner")
    assert [found["id"] for found in product.call("POST", "/search", query="marigold")["results"]] == [stored["id"]]


@pytest.mark.parametrize(
    ("fields", "prior"), [({}, 0.8), ({"origin": "external"}, 0.7), ({"origin": "ai"}, 0.3), ({"confidence": 0}, 0)]
)
def test_the_origin_sets_the_prior_unless_a_confidence_is_given(product, fields, prior):
    assert store(product, "Otters hold hands.", **fields)["confidence"] == prior


def test_a_repeat_gets_the_same_id_and_no_more_confidence(product):
    first = store(product, "Otters hold hands.", origin="ai")
    again = store(product, " Otters  hold hands. ", origin="ai", confidence=0.9)
    assert (again["id"], again["repeat"], again["confidence"]) == (first["id"], True, 0.3)
    assert store(product, "Otters hold hands.", speaker="Ines")["id"] != first["id"]


def test_repeats_within_a_batch_keep_their_places(product):
    batch = [{"text": text} for text in ("b is one.", "a is two.", "b is one.")]
    results = product.call("POST", "/memories/batch", memories=batch)["results"]
    assert [(each["text"], each["repeat"]) for each in results] == [
        ("b is one.", False),
        ("a is two.", False),
        ("b is one.", True),
    ]
    assert results[0]["id"] == results[2]["id"]


def test_racing_adds_store_one_memory(product):
    def add(_):
        writer, drafts = product.services.writer, [Draft(text="Otters hold hands."), Draft(text="Owls hoot.")]
        return product.graph.transact(lambda graph: writer.remember(graph, product.namespace, drafts, "test"))[0][0].id

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(add, range(16)))) == 1
    assert product.call("GET", "/status")["memories"] == 2


def test_yesterday_on_two_local_days_is_no_repeat(product):
    product.configure(timezone=ZoneInfo("Asia/Shanghai"))
    before, after, later = (
        store(product, "I had lunch with Omar yesterday.", at=at)
        for at in ("2026-05-01T23:59:00", "2026-05-02T00:01:00", "2026-05-02T09:00:00+00:00")
    )
    assert before["at"] == "2026-05-01T15:59:00Z"
    assert before["id"] != after["id"] == later["id"]


def test_a_text_that_is_no_longer_in_force_can_be_stored_again(product):
    first = store(product, "I live in Tartu.")["id"]
    product.call("POST", f"/memories/{first}/retract")
    assert store(product, "I live in Tartu.")["id"] != first


def test_a_memory_that_breaks_analysis_is_kept_and_takes_no_other_with_it(product):
    extract = product.services.extractor.extract

    class Brittle:
        def extract(self, utterances):
            if any("poison" in each.text for each in utterances):
                raise ValueError
            return extract(utterances)

    product.services.extractor = Brittle()
    ids = [store(product, text)["id"] for text in ("Owls hoot.", "This is poison.", "Cats purr.")]
    product.analyse()

    assert [product.memory(id_)["analysis"] for id_ in ids] == ["done", "failed", "done"]
    assert product.call("GET", "/status")["failed"] >= 1
    assert product.call("POST", "/search", query="poison")["results"][0]["id"] == ids[1]
