"""What a note's context and date do to its memories, from one import to the next."""

import pytest

from app.domain.identity import digest
from app.domain.imports import Receipt, note_id
from app.importers import sending
from app.store import imports

WRONG = "Apple was founded in 1985."


@pytest.fixture
def write(tmp_path, local, product):
    """Writes notes, or with None deletes them, and imports the vault."""

    def write(notes):
        for name, text in notes.items():
            path = tmp_path / "vault" / f"{name}.md"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink() if text is None else path.write_text(text)
        counts = local("import", tmp_path / "vault", "--json").data["memories"][product.namespace]
        return {name: count for name, count in counts.items() if count}

    return write


@pytest.fixture
def stored(product):
    """Stores a paragraph as graph format 7 has it: unsplit, with no context, and one memory for all its notes."""

    def stored(text, *notes, **fields):
        memory = product.call("POST", "/memories", text=text, source=f"vault/{notes[0]}.md", **fields)
        product.cypher(
            "MATCH (m:Memory {namespace: $namespace, id: $id}) SET m.metadata = $metadata",
            id=memory["id"],
            metadata=f'{{"note": "vault/{notes[0]}.md", "line": 1}}',
        )
        key, ids = digest("vault", text, None, None), [note_id("vault", f"vault/{each}.md") for each in notes]
        held = [Receipt(id=digest(id_, key), key=key, memory_id=memory["id"], note_id=id_) for id_ in ids]
        imports.save_receipts(product.graph, product.namespace, held)
        return memory["id"]

    return stored


def listed(product):
    return {(each["trail"], each["text"]): each["id"] for each in product.call("GET", "/memories")["results"]}


def test_one_line_in_several_places_is_several_memories_and_each_follows_its_own(write, product):
    line = "- Due: May\n"
    notes = {"Heron": f"{line}# Permit\n{line}", "a/Plan": line, "b/Plan": line}
    assert write(notes) == {"added": 4}
    before = listed(product)

    assert write({"Heron": None, "Egret": f"{line}# Licence\n{line}", "a/Plan": "- Due: June"}) == {
        "unchanged": 3,
        "edited": 1,
    }
    after = listed(product)
    assert after["Egret", "Due: May"] == before["Heron", "Due: May"]
    assert after["Egret › Licence", "Due: May"] == before["Heron › Permit", "Due: May"]
    assert product.memory(after["Plan", "Due: June"])["version"] == 2


def test_a_line_keeps_its_memory_when_it_moves_to_a_note_of_an_earlier_batch(write, product, monkeypatch):
    monkeypatch.setattr(sending, "_BATCH_ITEMS", 1)
    write({"A": "- oars", "B": "- sails\n- rope"})
    rope = listed(product)["B", "rope"]
    assert write({"A": "- oars\n- rope", "B": "- sails"}) == {"unchanged": 3}
    assert listed(product)["A", "rope"] == rope


def test_a_forgotten_bullet_does_not_return_as_a_context(write, product):
    note = "- Ottoline Quibble runs the tannery.\n  - age: 54\n"
    write({"Town": note})
    product.call("DELETE", f"/memories/{listed(product)['Town', 'Ottoline Quibble runs the tannery.']}")
    assert write({"Town": f"{note}  - dog: Rex\n"}) == {"forgotten": 1, "unchanged": 1, "added": 1}
    assert "quibbl" not in product.everything().casefold()


def test_memories_without_context_gain_it_and_none_is_doubled(write, stored, product):
    shared, split = stored("The budget is 40,000.", "Heron", "Osprey"), stored("Lead: Ida\nSite: Kiel docks", "Heron")
    hidden = stored("Ottoline Quibble pays.\nShe is rich.", "Osprey")
    product.call("DELETE", f"/memories/{hidden}")
    notes = {
        "Heron": "The budget is 40,000.\n\nLead: Ida\nSite: Kiel docks",
        "Osprey": "The budget is 40,000.\n\n- Ottoline Quibble pays.\n  She is rich.\n  - due: May",
    }

    assert write(notes) == {"unchanged": 1, "edited": 1, "added": 3, "forgotten": 1}
    after = listed(product)
    assert (after["Heron", "The budget is 40,000."], after["Heron", "Site: Kiel docks"]) == (shared, split)
    assert (len(after), "quibbl" in product.everything().casefold()) == (5, False)
    assert write({name: f"\n{text}" for name, text in notes.items()}) == {"unchanged": 5, "forgotten": 1}


@pytest.mark.parametrize("ruling", ["accept", "confirm", "ignore"])
def test_a_ruling_outlasts_the_gain_of_a_context(write, stored, product, ruling):
    stored(f"{WRONG}\nI read that somewhere.", "Firms", "Quiz")
    product.analyse()
    product.sweep()
    [question] = product.questions()
    ruled = product.call("POST", f"/reviews/{question['id']}", ruling=ruling)["memory"]
    product.analyse()
    verdict = product.memory(ruled["id"])["verdict"]

    assert write(dict.fromkeys(("Firms", "Quiz"), f"{WRONG}\nI read that somewhere.")) == {"unchanged": 2}
    product.analyse()
    product.sweep()
    assert (listed(product), product.questions()) == ({("Firms", ruled["text"]): ruled["id"]}, [])
    assert product.memory(ruled["id"])["verdict"] == verdict


def test_a_note_with_only_its_files_time_asks_before_it_replaces_a_dated_one(write, product):
    write({"2019_03_25": "I live in Leeds.", "2025-06-01": "I live in Porto."})
    product.analyse()
    assert product.texts() == ["I live in Porto."]

    write({"Untitled": "I live in Graz."})
    product.analyse()
    assert (product.texts(), len(product.questions())) == (["I live in Graz.", "I live in Porto."], 1)


def test_what_an_old_note_replaced_returns_once_its_date_is_known(write, stored, product):
    product.add("I live in Porto.", at="2025-06-01")
    old = stored("I live in Leeds.", "2019_03_25", at="2026-01-01")
    product.analyse()
    assert product.texts() == ["I live in Leeds."]

    assert write({"2019_03_25": "I live in Leeds."}) == {"unchanged": 1}
    product.analyse()
    assert (product.texts(), product.memory(old)["at"][:7]) == (["I live in Porto."], "2019-03")


def test_a_date_that_the_user_gives_counts_though_the_note_has_none(write, product):
    write({"Boat": "- oars"})
    oars = listed(product)["Boat", "oars"]
    assert product.memory(oars)["metadata"] == {"note": "vault/Boat.md", "line": 1, "undated": True}
    product.call("PATCH", f"/memories/{oars}", at="2024-05-01T12:00")
    write({"Boat": "- sails\n- oars"})
    memory = product.memory(oars)
    assert (memory["at"][:7], memory["metadata"]["line"], memory["metadata"]["undated"]) == ("2024-05", 2, False)
