def confidences(product, *ids):
    return [product.memory(id_)["confidence"] for id_ in ids]


def test_an_inference_falls_with_its_premise_at_any_remove(product):
    premise = product.add("Apple was founded in 1985.")
    first = product.add("Our anniversary poster should say forty years.", derived_from=[premise], confidence=0.7)
    second = product.add("We need four gold balloons.", derived_from=[first], confidence=0.7)
    before = confidences(product, first, second)

    product.sweep()

    after = confidences(product, first, second)
    assert after[0] < after[1] < before[1]


def test_the_ripple_of_a_retraction_can_be_seen_beforehand(product):
    premise = product.add("Our office has forty desks.")
    inference = product.add("We can hire six more people.", derived_from=[premise], confidence=0.7)
    before = confidences(product, inference)

    foreseen = product.call("POST", f"/memories/{premise}/retract", dry_run=True)["affected"]
    assert (confidences(product, inference), product.memory(premise)["status"]) == (before, "active")

    product.call("POST", f"/memories/{premise}/retract")
    [shift] = [each for each in foreseen if each["memory"]["id"] == inference]
    assert [shift["memory"]["confidence"]] == confidences(product, inference) < before


def test_distrusting_a_source_takes_back_what_it_moved_until_it_is_trusted_again(product):
    doubted = product.add("Apple was founded in 1985.")
    product.sweep()
    before = confidences(product, doubted)

    affected = product.call("PATCH", "/sources", id="wikidata.org", trust=0)["affected"]
    assert [(each["memory"]["id"], each["memory"]["confidence"]) for each in affected] == [(doubted, 0.8)]
    assert (product.questions(), product.memory(doubted)["correction"]) == ([], None)

    product.call("PATCH", "/sources", id="wikidata.org", trust=None)
    assert (confidences(product, doubted), len(product.questions())) == (before, 1)


def test_a_memory_from_a_distrusted_source_counts_as_hearsay(product):
    memory_id = product.add("Otters hold hands.", origin="external", source="https://www.otterfacts.org/list")
    product.call("PATCH", "/sources", id="otterfacts.org", trust=0)
    assert confidences(product, memory_id) == [0.3]


def test_a_source_cannot_vouch_for_what_came_from_it(product):
    memory_id = product.add(
        "Lu Xun was born in 1881.", origin="external", source="https://www.wikidata.org/wiki/Q23114"
    )
    product.sweep()
    assert confidences(product, memory_id) == [0.7]


def test_a_premise_must_exist_in_the_namespace(product):
    reply = product.request("POST", "/memories", text="So it is.", derived_from=["nothing"])
    assert (reply.status_code, reply.json["field"]) == (422, "derived_from")
