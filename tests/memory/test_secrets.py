"""What the masked form means for a memory's life: edits, corrections, updates, notes and older stores."""

from pathlib import Path

import pytest

from app.store import masking

OLD_EXPORT = Path(__file__).with_name("format-7.jsonl.gz")
"""Written by release 0.1.0, after a sweep."""
OLD_SECRETS = ("marmot7731", "40417", "quokka5512", "pelican9090", "ocelot3141")


def outside_given(product):
    """All that the graph holds, less the one place for the original."""
    query = """MATCH (n {namespace: $namespace})
        RETURN n {.*, given: 0, text: CASE WHEN n:Source THEN 0 ELSE n.text END}, [(n)-[r]->() | properties(r)]"""
    return str(product.cypher(query)).lower()


def test_a_correction_keeps_the_secret_beside_the_wrong_value(product):
    memory_id = product.add("The wifi password is Heron2208x. Apple was founded in 1985.")
    product.sweep()
    [question] = product.questions()
    right = "The wifi password is {}. Apple was founded in 1976."

    assert question["proposal"] == right.format("[secret]")
    assert product.memory(memory_id)["correction"]["text"] == right.format("Heron2208x")
    corrected = product.call("POST", f"/reviews/{question['id']}", ruling="accept")["memory"]
    assert product.memory(corrected["id"])["text"] == right.format("Heron2208x")
    assert "heron2208x" not in outside_given(product)


def test_an_edit_of_the_secret_alone_is_a_version_that_can_be_undone(product):
    first = product.memory(product.add("The wifi password is Heron2208x."))
    product.call("PATCH", f"/memories/{first['id']}", text="The wifi password is Egret5150y.")

    assert product.memory(first["id"])["text"] == "The wifi password is Egret5150y."
    assert product.memory(first["id"], known_at=first["created_at"])["text"] == first["text"]
    [edit] = (each for each in product.history(first["id"]) if each["kind"] == "edited")
    product.call("POST", f"/revisions/{edit['id']}/undo")
    assert product.memory(first["id"])["text"] == first["text"]


def test_a_mask_that_is_handed_back_keeps_its_secret(product):
    stored = product.call("POST", "/memories", text="The wifi password is Heron2208x.", metadata={"pin": 40417})
    edits = {"text": stored["text"].replace("wifi", "router"), "metadata": stored["metadata"] | {"room": "hall"}}

    assert product.call("PATCH", f"/memories/{stored['id']}", **edits)["metadata"]["pin"] == "[secret]"
    edited = product.memory(stored["id"])
    assert edited["text"] == "The router password is Heron2208x."
    assert edited["metadata"] == {"pin": 40417, "room": "hall"}


def test_another_secret_in_the_same_words_is_an_update_and_no_repeat(product):
    old = product.add("My wifi password is Heron2208x.", at="2026-01-05")
    assert product.add("My wifi password is Heron2208x.", at="2026-01-05") == old
    new = product.add("My wifi password is Egret5150y.", at="2026-02-05")

    assert (product.memory(old)["superseded_by"], product.memory(new)["duplicate_of"]) == (new, None)


def test_the_items_of_a_list_of_codes_all_stay(product):
    ids = [product.add(code, context={"parents": ["Backup codes:"]}) for code in ("4417-9920", "8812-0341")]

    assert product.texts() == ["[secret]", "[secret]"]
    assert [product.memory(id_)["duplicate_of"] for id_ in ids] == [None, None]


def test_forgetting_a_parent_takes_its_secret_out_of_its_children(product):
    parent = product.add("The wifi password is Heron2208x.")
    child = product.add("It is on the router too.", context={"parents": ["The wifi password is Heron2208x."]})
    product.call("DELETE", f"/memories/{parent}")

    assert product.memory(child)["context"] is None
    assert "heron2208x" not in product.everything().lower()


def test_words_that_an_edit_shows_to_be_a_secret_leave_the_history_and_the_claims(product):
    memory_id = product.add("Our quiz team is called Marmalade.")
    assert product.texts() == ["Our quiz team is called Marmalade."]
    product.call("PATCH", f"/memories/{memory_id}", text="Our wifi password is Marmalade.")

    assert "marmalade" not in outside_given(product)


@pytest.fixture
def old(product):
    product.namespace = "format-7"
    product.request("DELETE", "/namespaces")
    reply = product.http.post(
        "/v1/restore", data=OLD_EXPORT.read_bytes(), headers={"Authorization": f"Bearer {product.key}"}
    )
    assert reply.status_code == 200, reply.text
    yield product
    product.call("DELETE", "/namespaces")


def test_an_older_export_is_masked_and_loses_nothing(old):
    assert [each for each in OLD_SECRETS if each in outside_given(old)] == []
    old.analyse()
    listed = {each["text"]: each for each in old.call("GET", "/memories")["results"]}
    apple = listed["Apple was founded in 1985. I changed the router password to [secret]."]

    assert [each for each in OLD_SECRETS if each in outside_given(old)] == []
    assert (len(listed), apple["verdict"], listed["Marie Curie was born in 1867."]["verdict"]) == (
        5,
        "doubted",
        "verified",
    )
    assert old.memory(apple["id"])["metadata"] == {"pin": "40417"}
    assert old.memory(listed["It's [secret]."]["id"])["text"] == "It's Pelican9090."
    assert old.services.mirror.drift(old.namespace).model_dump() == {"missing": 0, "orphaned": 0}

    bank = listed["My bank has an app."]["id"]
    [edit] = (each for each in old.history(bank) if each["kind"] == "edited")
    old.call("POST", f"/revisions/{edit['id']}/undo")
    assert old.memory(bank)["text"] == "My bank password is Quokka5512."


def test_a_migration_that_was_cut_short_can_run_again(old):
    def versions():
        ids = [each["id"] for each in old.call("GET", "/memories")["results"]]
        return [(old.memory(id_)["text"], old.memory(id_)["metadata"], old.history(id_)) for id_ in ids]

    before = versions()
    old.cypher("MATCH (n:Namespace {namespace: $namespace}) SET n.unmasked = true")
    old.services.remasker.run()

    assert versions() == before
    assert masking.unmasked_namespaces(old.graph) == []
