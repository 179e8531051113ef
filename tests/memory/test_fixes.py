"""Corrections reach the note, and leave it again."""

import pytest

from app.store import sweeps

WRONG = "# Apple\r\n\r\n- Apple was founded in **1985**.\r\n- I like its old logo best.\r\n"
RIGHT = WRONG.replace("1985", "1976")


@pytest.fixture
def note(tmp_path):
    (tmp_path / "Vault" / ".obsidian").mkdir(parents=True)
    file = tmp_path / "Vault" / "Apple.md"
    file.write_bytes(WRONG.encode())
    return file


def doubted(local, product, note, *options):
    assert local("import", note.parent, *options).status == 0
    product.analyse()
    [question] = product.sweep(everything=True)["questions"]
    return question


def accept(product, question, **fields):
    ruled = product.call("POST", f"/reviews/{question['id']}", **{"ruling": "accept"} | fields)
    product.analyse()
    return ruled


def undo(product, ruled):
    product.call("POST", f"/revisions/{product.history(ruled['memory']['id'])[0]['id']}/undo")
    product.analyse()


def still_wrong(product):
    return [(each["state"], each["line"]) for each in product.call("GET", "/reports/latest")["still_wrong"]["items"]]


def current(product):
    return [text for text in product.texts(status="active,flagged") if "founded" in text]


def test_the_command_shows_writes_and_takes_back_a_correction(local, product, note):
    question = doubted(local, product, note)
    assert still_wrong(product) == []
    accept(product, question)
    assert still_wrong(product) == [("wrong", 3)]
    assert "Still wrong in the note (1)" in local("report").out
    assert f"{note}, line 3" in (shown := local("fix").out)
    assert "[-1985-]{+1976+}" in shown
    assert local("fix", typed="n\n").status == local("fix", "--yes", "--dry-run").status == 0
    assert note.read_bytes() == WRONG.encode()

    assert local("fix", typed="y\n").status == 0
    assert note.read_bytes() == RIGHT.encode()
    assert local("import", note.parent, "--json").data["memories"][product.namespace]["unchanged"] == 2
    assert (still_wrong(product), current(product)) == ([], ["Apple was founded in 1976."])

    assert local("fix", "--undo", "--yes").status == 0
    local("import", note.parent)
    assert note.read_bytes() == WRONG.encode()
    assert (still_wrong(product), current(product)) == ([("wrong", 3)], ["Apple was founded in 1976."])

    note.write_text("Apple was founded in 1985, they say.")
    refused = local("fix", "--yes")
    assert (refused.status, "changed since it was read" in refused.err) == (1, True)


def test_a_folder_that_is_set_to_it_follows_each_accept_and_undo(local, product, note):
    ruled = accept(product, doubted(local, product, note, "--fix"))
    assert (note.read_bytes(), still_wrong(product)) == (RIGHT.encode(), [])
    undo(product, ruled)
    assert (note.read_bytes(), still_wrong(product)) == (WRONG.encode(), [])
    local("import", note.parent)
    assert current(product) == ["Apple was founded in 1985."]

    accept(product, product.questions()[0])
    note.write_text("- I like its old logo best.\n")
    local("import", note.parent)
    assert current(product) == []


def test_elsewhere_an_undo_changes_no_file_and_only_the_owner_writes(local, product, note):
    ruled = accept(product, doubted(local, product, note))
    [fix] = product.call("GET", "/fixes")["results"]
    route, key = (
        f"/fixes/{fix['memory_id']}",
        product.call("POST", "/keys", namespace=..., name="w", role="write")["key"],
    )
    assert product.request("POST", route, key=key, wanted_id=fix["wanted"]["id"]).status_code == 403
    assert product.request("POST", route, wanted_id="another").status_code == 409
    options = fix["folder"] | {"fix": True}
    assert product.request("POST", "/imports/finish", key=key, folder="Vault", options=options).status_code == 403
    assert note.read_bytes() == WRONG.encode()
    product.call("POST", route, wanted_id=fix["wanted"]["id"])
    undo(product, ruled)
    assert (note.read_bytes(), still_wrong(product)) == (RIGHT.encode(), [("undone", 3)])
    product.call("DELETE", "/keys", namespace=..., name="w")


def test_an_assistants_own_words_are_not_written_unasked(local, product, note):
    question = doubted(local, product, note, "--fix")
    headers = {"Authorization": f"Bearer {product.key}", "Nightproof-Via": "mcp"}
    body = {"namespace": product.namespace, "ruling": "correct", "text": "Apple was founded in a garage."}
    assert product.http.post(f"/v1/reviews/{question['id']}", headers=headers, json=body).status_code == 200
    assert (note.read_bytes(), still_wrong(product)) == (WRONG.encode(), [("wrong", 3)])


def test_an_editor_sends_its_notes_and_gets_the_spans_to_mark(local, product, note):
    def send(text, path="Apple.md", **fields):
        return product.call("POST", "/notes", folder="Vault", notes=[{"path": path, "text": text}], **fields)

    def marks(text):
        found = product.call("POST", "/notes/marks", folder="Vault", path="Apple.md", text=text)["results"]
        return [(each["state"], each["line"], each["start"], each["quote"], each["replacement"]) for each in found]

    assert send(WRONG)["memories"]["added"] == 2
    assert local("import", note.parent, "--json").data["notes"] == {"unchanged": 1}
    settings = {"templates.json": '{"folder": "Forms"}'}
    assert send(WRONG, "Forms/Firm.md", settings=settings)["ignored"][0]["reason"] == "it holds templates"
    assert product.request("POST", "/notes", folder="Vault", gone=["../x.md"]).status_code in (400, 422)
    other = product.add("The Eiffel Tower is 530 metres tall.")

    queued = product.call("POST", "/notes/check", folder="Vault", path="Apple.md")
    product.services.sweeper().run(sweeps.get(product.graph, product.namespace, queued["id"]))
    assert product.memory(other)["verdict"] == "unchecked"
    assert product.request("GET", "/reports/latest").status_code == 404
    assert marks("A line above.\n\n" + WRONG) == [("doubted", 5, 25, "1985", "1976")]
    assert marks(WRONG.replace("founded", "begun")) == []

    accept(product, product.questions()[0])
    assert marks(WRONG) == [("accepted", 3, 25, "1985", "1976")]
    assert send(RIGHT)["memories"]["added"] == 0
    assert (marks(RIGHT), current(product)) == ([], ["Apple was founded in 1976."])
    assert send(RIGHT, "Firms/Apple.md", gone=["Apple.md"])["memories"]["retracted"] == 0
    assert product.call("GET", "/fixes")["results"][0]["note"] == "Vault/Firms/Apple.md"
    send("---\nnightproof: false\n---\n" + RIGHT, "Firms/Apple.md")
    assert current(product) == []
