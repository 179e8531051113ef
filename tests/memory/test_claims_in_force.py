"""One changed fact costs no other, and a rejected one does not live on in another wording."""

import pytest

LEEDS, OSLO = "I live in Leeds and I have a dog called Rex.", "I live in Oslo."
MARCH = "Our launch is on 3 March. The venue is the old brewery."
APRIL = ("Our launch is on 9 April.", "Our launch takes place on 9 April.")
WRONG, RIGHT = "Apple was founded in 1985.", "Apple was founded in 1976."
PETS = "I keep two rabbits."


def told(product, *texts, **fields):
    return [product.add(text, at=f"2025-01-{day:02}", **fields) for day, text in enumerate(texts, 1)]


def recalled(product, query, **fields):
    return product.call("POST", "/search", query=query, **fields)["results"]


def current(product):
    listed = product.call("GET", "/memories", limit=100)["results"]
    return " ".join(each["current_text"] or each["text"] for each in listed)


def rule(product, ruling, **fields):
    [question] = product.questions()
    ruled = product.call("POST", f"/reviews/{question['id']}", ruling=ruling, **fields)
    product.analyse()
    return ruled["memory"]


def undo(product, memory_id, kind="superseded"):
    revision = [each for each in product.history(memory_id) if each["kind"] == kind][-1]
    undone = product.call("POST", f"/revisions/{revision['id']}/undo")
    product.analyse()
    return undone


def edit(product, memory_id, text):
    product.call("PATCH", f"/memories/{memory_id}", text=text)
    product.analyse()


def test_a_move_leaves_the_dog_alone(product):
    old, new = told(product, LEEDS, OSLO)

    memory = product.memory(old)
    assert (memory["status"], memory["text"], memory["conflicts"]) == ("active", LEEDS, [new])
    assert "Rex" in recalled(product, "What is my dog called?")[0]["text"]
    assert recalled(product, "Where do I live?")[0]["id"] == new
    assert "Leeds" not in product.call("POST", "/context", query="Do I live in Leeds with my dog?")["text"]
    assert recalled(product, "Where do I live?", as_of="2025-01-01T12:00")[0]["text"] == LEEDS


@pytest.mark.parametrize(
    ("answer", "home"),
    [({"ruling": "accept"}, "Oslo"), ({"ruling": "correct", "text": "I live in Bergen."}, "Bergen")],
)
def test_a_ruling_on_the_home_leaves_the_dog_alone(product, answer, home):
    old, _ = told(product, LEEDS, OSLO)
    undo(product, old)

    rule(product, **answer)

    assert [word for word in ("Leeds", "Oslo", "Bergen", "Rex") if word in current(product)] == [home, "Rex"]
    assert product.questions() == []


def test_saying_it_all_again_brings_the_replaced_part_back(product):
    first, oslo, again = told(product, LEEDS, OSLO, LEEDS)
    assert again != first
    assert (product.memory(oslo)["superseded_by"], product.memory(again)["claims_out"]) == (again, [])


def test_accepting_a_doubt_retracts_only_the_doubted_claim(product):
    memory_id = product.add(f"Ostra Lind was born in 1931 and died in 1902. {PETS}")
    assert product.questions()[0]["proposal"] is None

    rule(product, "accept")

    assert (product.memory(memory_id)["status"], current(product)) == ("active", PETS)


@pytest.mark.parametrize("text", [RIGHT, f"{RIGHT} {PETS}"])
def test_own_words_replace_the_doubted_claim_and_the_rest_stands_once(product, text):
    product.add(f"{WRONG} {PETS}")
    product.sweep()

    rule(product, "correct", text=text)

    assert current(product) == f"{RIGHT} {PETS}"


def test_a_correction_keeps_out_what_had_been_replaced(product):
    told(product, f"{WRONG} I live in Lyon.", OSLO)
    product.sweep()

    rule(product, "accept")

    assert current(product) == f"{RIGHT} {OSLO}"


def test_keeping_the_older_rejects_every_wording_of_the_later(product):
    march = product.add(MARCH, at="2025-01-01", speaker="Maren")
    wordings = [product.add(text, at="2025-01-02", speaker="Jakob") for text in APRIL]
    assert [product.memory(id_)["status"] for id_ in (march, *wordings)] == ["flagged"] * 3
    assert product.memory(march)["conflicts"] == sorted(wordings)

    rule(product, "accept", keep=march)

    assert [product.memory(id_)["status"] for id_ in (march, *wordings)] == ["active", "retracted", "retracted"]
    assert [(each["text"], each["caveat"]) for each in recalled(product, "When is our launch?")] == [(MARCH, None)]


def test_an_edit_of_one_wording_is_later_than_the_other(product):
    first, second = told(product, *APRIL)
    assert product.memory(second)["duplicate_of"] == first

    edit(product, first, "Our launch is on 12 May.")

    assert [each["id"] for each in recalled(product, "When is our launch?")] == [first]
    undo(product, first, "edited")
    assert [product.memory(id_)["status"] for id_ in (first, second)] == ["active", "active"]


def test_retracting_one_wording_retracts_the_other_even_once_the_first_is_forgotten(product):
    first, second = told(product, *APRIL)

    ripple = product.call("POST", f"/memories/{first}/retract")
    assert [(each["status_before"], each["memory"]["status"]) for each in ripple["affected"]] == [
        ("active", "retracted")
    ] * 2

    product.call("DELETE", f"/memories/{first}")
    product.analyse()
    assert (product.memory(second)["status"], recalled(product, "When is our launch?")) == ("retracted", [])
    assert "is on 9 April" not in product.everything()


def test_retracting_an_assistants_echo_leaves_the_users_word(product):
    own, echo = product.add(PETS), product.add("The user keeps two rabbits.", origin="ai")
    assert product.memory(echo)["duplicate_of"] == own
    product.call("POST", f"/memories/{echo}/retract")
    assert current(product) == PETS


def test_undoing_a_correction_keeps_a_sentence_that_was_added_to_it(product):
    old = product.add(WRONG)
    product.sweep()
    edit(product, rule(product, "accept")["id"], f"{RIGHT} {PETS}")

    undo(product, old)

    assert product.texts() == [WRONG, PETS]


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/retract")])
def test_the_earlier_figure_returns_when_the_later_goes(product, method, path):
    old = product.add("The Lark budget is 40,000 euros.", speaker="Maren")
    new = product.add("The Lark budget is 55,000 euros.", speaker="Jakob")
    rule(product, "accept")

    product.call(method, f"/memories/{new}{path}")

    [found] = recalled(product, "What is the Lark budget?")
    assert (found["id"], found["superseded_by"], found["conflicts"], found["caveat"]) == (old, None, [], None)


def test_forgetting_the_middle_of_three_leaves_the_first_superseded(product):
    first, middle, last = told(product, "I live in Lyon.", "I moved to Madrid.", OSLO)
    product.call("DELETE", f"/memories/{middle}")
    assert product.memory(first)["superseded_by"] == last


def test_an_undone_supersession_becomes_a_question(product):
    old, new = told(product, "I live in Lyon.", "I moved to Madrid.")

    undo(product, old)

    assert [(each["memory_id"], each["other_id"]) for each in product.questions()] == [(old, new)]
    assert all(each["caveat"].startswith("Disputed") for each in recalled(product, "Where do I live?"))


@pytest.mark.parametrize("dated", [True, False])
def test_moving_back_replaces_the_move(product, dated):
    texts = ("I live in Lyon.", "I moved to Madrid.", "I moved back to Lyon.")
    *_, back = told(product, *texts) if dated else [product.add(text) for text in texts]
    assert [each["id"] for each in recalled(product, "Where do I live?")] == [back]


@pytest.mark.slow
@pytest.mark.parametrize("at_once", [True, False])
def test_of_each_persons_many_budgets_only_the_last_stays(product, at_once):
    said = [
        {"text": f"The Lark budget is {40 + day},000 euros.", "speaker": speaker, "at": f"2025-01-{day:02}"}
        for day, speaker in enumerate(["Maren", "Jakob", "Ines"] * 6, 1)
    ]
    for some in [said] if at_once else [[each] for each in said]:
        product.call("POST", "/memories/batch", memories=some)
        product.analyse()

    assert product.texts() == [each["text"] for each in said[-3:]]
    assert len(product.questions()) <= 3


def test_distrusting_a_site_moves_what_was_clipped_from_it(local, product, tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault/Clip.md").write_text("---\nsource: https://bridges.example/ostra\n---\nOstra has nine bridges.")
    local("import", tmp_path / "vault")
    product.analyse()

    [shift] = product.call("PATCH", "/sources", id="bridges.example", trust=0)["affected"]

    assert (shift["confidence_before"], shift["memory"]["confidence"]) == (0.7, 0.3)


def test_an_edit_of_a_version_that_is_gone_is_refused(product):
    memory_id = product.add(PETS)
    product.call("PATCH", f"/memories/{memory_id}", text="I keep three rabbits.", version=1)

    assert product.request("PATCH", f"/memories/{memory_id}", text="I keep a hare.", version=1).status_code == 409
    assert product.texts() == ["I keep three rabbits."]


def test_a_change_that_would_do_more_than_its_preview_is_refused(product):
    first = product.add(APRIL[0])
    shown = product.call("POST", f"/memories/{first}/retract", dry_run=True)["preview"]
    product.add(APRIL[1])

    assert product.request("POST", f"/memories/{first}/retract", as_previewed=shown).status_code == 409
    assert len(product.texts()) == 2

    shown = product.call("POST", f"/memories/{first}/retract", dry_run=True)["preview"]
    product.call("POST", f"/memories/{first}/retract", as_previewed=shown)
    assert product.texts() == []
