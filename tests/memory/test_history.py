from app.domain.identity import now

WRONG = "Apple was founded in 1985."


def last(product, memory_id, kind):
    return [each for each in product.history(memory_id) if each["kind"] == kind][-1]


def standing(product, memory_id):
    memory = product.memory(memory_id)
    return memory["status"], memory["verdict"], memory["confidence"], memory["correction"]


def test_an_edit_is_a_new_version_with_a_diff_and_new_claims(product):
    memory_id = product.add(WRONG)
    product.sweep()
    before = now()

    edited = product.call("PATCH", f"/memories/{memory_id}", text="Apple was founded in 1976.")
    product.analyse()

    assert (edited["id"], edited["version"]) == (memory_id, 2)
    assert standing(product, memory_id) == ("active", "unchecked", 0.8, None)
    assert product.questions() == []
    changed = [(piece["state"], piece["text"]) for piece in last(product, memory_id, "edited")["diff"]][1:3]
    assert changed == [("removed", "1985"), ("added", "1976")]
    assert product.memory(memory_id, known_at=before.isoformat())["text"] == WRONG
    product.sweep()
    assert product.memory(memory_id)["verdict"] == "verified"


def test_undoing_an_edit_brings_back_the_text_with_its_evidence(product):
    memory_id = product.add(WRONG)
    product.sweep()
    before = standing(product, memory_id)
    product.call("PATCH", f"/memories/{memory_id}", text="Owls hoot.")
    product.analyse()

    product.call("POST", f"/revisions/{last(product, memory_id, 'edited')['id']}/undo")
    product.analyse()

    assert (product.memory(memory_id)["text"], standing(product, memory_id)) == (WRONG, before)


def test_a_change_that_was_built_upon_cannot_be_undone_first(product):
    memory_id = product.add("Owls hoot.")
    product.call("PATCH", f"/memories/{memory_id}", text="Owls screech.")
    first = last(product, memory_id, "edited")
    product.call("PATCH", f"/memories/{memory_id}", text="Owls bark.")
    assert product.request("POST", f"/revisions/{first['id']}/undo").status_code == 409


def test_each_revision_of_a_sweep_has_its_cause_and_evidence(product):
    memory_id = product.add(WRONG)
    sweep_id = product.sweep()["sweep"]["id"]
    revision = last(product, memory_id, "reassessed")
    assert (revision["sweep_id"], revision["before"]["confidence"]) == (sweep_id, 0.8)
    assert "1976" in revision["evidence"][0]["quote"]


def test_undoing_an_accepted_correction_restores_the_memory_and_the_question(product):
    memory_id = product.add(WRONG)
    product.sweep()
    before, [question] = standing(product, memory_id), product.questions()
    new_id = product.call("POST", f"/reviews/{question['id']}", ruling="accept")["memory"]["id"]
    product.analyse()

    product.call("POST", f"/revisions/{last(product, memory_id, 'superseded')['id']}/undo")

    assert (standing(product, memory_id), product.memory(new_id)["status"]) == (before, "retracted")
    assert [each["id"] for each in product.questions()] == [question["id"]]
    assert product.call("POST", "/memories", text=WRONG)["id"] == memory_id


def test_a_whole_sweep_is_undone_and_a_later_one_finds_the_same_again(product):
    ids = [product.add(WRONG), product.add("Lu Xun was born in 1881.", origin="ai")]
    before = [standing(product, id_) for id_ in ids]
    sweep_id = product.sweep()["sweep"]["id"]
    swept = [standing(product, id_) for id_ in ids]

    rehearsed = product.call("POST", f"/sweeps/{sweep_id}/undo", dry_run=True)
    assert (len(rehearsed["affected"]), [standing(product, id_) for id_ in ids]) == (2, swept)

    product.call("POST", f"/sweeps/{sweep_id}/undo")
    assert ([standing(product, id_) for id_ in ids], product.questions()) == (before, [])

    product.sweep()
    assert [standing(product, id_) for id_ in ids] == swept


def test_one_memorys_part_of_a_sweep_is_undone_alone(product):
    wrong, right = product.add(WRONG), product.add("Lu Xun was born in 1881.")
    product.sweep()
    product.call("POST", f"/revisions/{last(product, wrong, 'reassessed')['id']}/undo")
    assert (product.memory(wrong)["confidence"], product.memory(right)["verdict"]) == (0.8, "verified")
