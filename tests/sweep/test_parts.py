"""Facts that a sweep reads out of claims which say more."""

WRONG = "Jane Austen came into the world in 1785 during a hard winter."


def verdicts(product, memory_id):
    claims = product.call("GET", f"/memories/{memory_id}/explain")["claims"]
    return {each["claim"]["text"]: each["verdict"] for each in claims}


def test_a_wrong_fact_is_doubted_by_itself_and_corrected_in_place(product):
    memory_id = product.add(WRONG)

    report = product.sweep()

    assert verdicts(product, memory_id) == {WRONG: "inconclusive", "Jane Austen was born in 1785.": "doubted"}
    assert product.memory(memory_id)["correction"]["text"] == WRONG.replace("1785", "1775")
    assert report["checked"] == {"doubted": 1}


def test_a_right_fact_does_not_verify_the_rest(product):
    memory_id = product.add(WRONG.replace("1785", "1775"))

    product.sweep()

    assert product.memory(memory_id)["verdict"] == "partly_verified"


def test_a_second_sweep_finds_the_same_part(product):
    memory_id = product.add(WRONG)
    product.sweep()
    before = verdicts(product, memory_id), product.memory(memory_id)["confidence"]

    product.sweep(everything=True)

    assert (verdicts(product, memory_id), product.memory(memory_id)["confidence"]) == before


def test_a_part_stays_through_an_edit_that_keeps_its_sentence_and_goes_with_a_forget(product):
    memory_id = product.add(WRONG)
    product.sweep()

    product.call("PATCH", f"/memories/{memory_id}", text=f"I like her letters. {WRONG}")
    product.analyse()
    assert product.memory(memory_id)["correction"]["text"] == f"I like her letters. {WRONG}".replace("1785", "1775")

    product.call("DELETE", f"/memories/{memory_id}")
    assert "1785" not in product.everything()


def test_a_fact_in_a_personal_sentence_is_checked(product):
    memory_id = product.add("I am flying to Vienna, the capital of Poland, on Friday.")

    product.sweep()

    assert product.memory(memory_id)["verdict"] == "doubted"


def test_one_line_is_judged_by_the_title_that_it_stands_under(product):
    right, wrong = (product.add("Capital: Vienna", context=title) for title in ("Austria", "Poland"))

    product.sweep()

    assert product.memory(right)["verdict"] == "verified"
    assert product.memory(wrong)["correction"]["text"] == "Capital: Warsaw"


def test_the_same_attribute_under_two_titles_is_no_conflict(product):
    product.add("The budget is 40,000.", context="Heron")
    product.add("The budget is 15,000.", context="Osprey")

    assert product.questions() == []
    assert len(product.texts(status="active")) == 2


def test_two_values_of_a_field_under_one_title_conflict(product):
    product.add("Budget: 40,000", context="Heron", at="2026-01-05")
    product.add("Budget: 15,000", context="Heron", at="2026-01-05")

    assert len(product.questions()) + len(product.texts(status="superseded")) == 1


def test_a_forgotten_parent_leaves_no_word_in_the_claims_below_it(product):
    parent = product.add("the quillfeather matter", context="Heron")
    product.add("The budget is 900.", context={"title": "Heron", "parents": ["the quillfeather matter"]})
    assert "quillfeather matter: The budget" in product.everything()

    product.call("DELETE", f"/memories/{parent}")
    product.analyse()

    assert "quillfeather" not in product.everything().lower()
