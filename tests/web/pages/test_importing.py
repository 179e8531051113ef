import io
import json

import pytest

from tests.web.pages.visitor import Visitor, files

FIELDS = ("text", "link", "metadata", "context", "tags", "origin", "at", "author")


@pytest.fixture
def vault(tmp_path):
    folder = tmp_path / "My Vault"
    for name in (".obsidian", "Private"):
        (folder / name).mkdir(parents=True)
    (folder / "Firms.md").write_text("# Firms\n\nApple was founded in 1985. #tech\n\nOwls hoot at night.\n")
    (folder / "Private" / "Diary.md").write_text("I slept badly.")
    return folder


@pytest.fixture(autouse=True)
def _leaves_no_work(product):
    yield
    product.call("DELETE", "/namespaces")


def stored(product, **scope):
    return sorted([str(each[name]) for name in FIELDS] for each in product.call("GET", "/memories", **scope)["results"])


def test_a_folder_gives_what_the_command_gives(product, owner, local, vault):
    other = f"{product.namespace}-command"
    assert local("import", vault, "--watch", "--exclude", "Private", "-n", other).status == 0
    result = owner.open("/import").press("Import the folder", path=f'"{vault}"', watch="on", exclude="Private").result()

    assert "2 memories added. Notes: 1 new." in result.text
    assert stored(product) == stored(product, namespace=other)
    kept, as_command = (
        product.call("GET", "/imports/notes", folder="My Vault", namespace=each) for each in (product.namespace, other)
    )
    assert (kept, kept["folder"]["watch"]) == (as_command, True)
    product.call("DELETE", "/namespaces", namespace=other)


def test_a_listed_folder_is_imported_again_with_its_options_and_watched(product, owner, vault):
    listed = (
        owner.open("/import")
        .press("Import the folder", path=str(vault), exclude="Private")
        .result()
        .follow("Import more")
    )
    (vault / "Birds.md").write_text("Wrens sing at dawn.")
    assert "1 memory added, 2 there already." in listed.press("Import again").result().text

    assert "Stop watching" in listed.press("Watch").text
    assert listed.press("Import again", path=str(vault.parent)).status == 409
    vault.rename(vault.with_name("Moved"))
    assert "no such folder" in listed.press("Import again").text


def test_a_folder_that_cannot_be_imported_is_explained_in_its_form(product, owner, vault, tmp_path):
    form = owner.open("/import")
    assert form.press("Import the folder", path="Vault").problems == ["Give the whole path, starting with / or ~."]
    assert "No encoding" in form.press("Import the folder", path=str(vault), encoding="odd").problems[0]

    form.press("Import the folder", path=str(vault)).result()
    (namesake := tmp_path / "other" / "My Vault").mkdir(parents=True)
    (namesake / "Birds.md").write_text("Wrens sing at dawn.")
    refused = form.press("Import the folder", path=str(namesake), watch="on").result()
    assert ("another name under “More options”" in refused.problems[0], refused.typed("path")[0]) == (
        True,
        str(namesake),
    )
    assert "1 memory added" in refused.press("Import the folder", name="Other").result().text


def test_uploads_of_any_format_go_into_the_pages_namespace_in_the_keys_name(product, issue):
    form = Visitor(product).sign_in(issue("write", product.namespace)).open("/import")
    export = json.dumps([{"id": "1", "memory": "Wrens sing at dawn.", "user_id": "somebody-else"}])
    sent = {
        "../鸟_md": "Owls hoot at night.",
        "shelves_csv": "text\nShelf 1 is full.\n",
        "mem0_json": export,
        "sheet_xlsx": "x",
    }
    result = form.press("Import the files", files=files(**sent)).result()

    assert "Import the folder" not in form.text
    assert ("3 memories added" in result.text, "Save the sheet as CSV" in result.text) == (True, True)
    memories = product.call("GET", "/memories")["results"]
    assert {each["author"] for each in memories} == {f"{product.namespace}-write"}
    assert [(each["metadata"]["note"], each["link"]) for each in memories if "Owls" in each["text"]] == [
        ("Uploads/鸟.md", None)
    ]
    assert product.call("GET", "/imports/notes", folder="Uploads/鸟.md")["folder"] is None
    assert "3 memories there already." in form.press("Import the files", files=files(**sent)).result().text
    assert list((product.services.settings.home / "uploads").iterdir()) == []


def test_an_upload_that_gives_nothing_is_explained_in_its_form(product, owner):
    form = owner.open("/import")
    assert form.press("Import the files").problems == ["Choose at least one file."]

    def latin():
        return [(io.BytesIO("Zoë hums all day.".encode("cp1252")), "old.txt")]

    refused = form.press("Import the files", files=latin(), speaker="Ann").result()
    assert ("under “More options”" in refused.problems[0], refused.typed("speaker")) == (True, ["", "Ann"])
    refused.press("Import the files", files=latin(), encoding="cp1252").result()
    assert product.texts() == ["Zoë hums all day."]


@pytest.mark.slow
def test_only_the_owner_may_upload_more_than_the_api_takes(product, owner, issue):
    def sent(visitor):
        large = [(io.BytesIO(bytes(33 << 20)), "large.xlsx")]
        return visitor.open("/import").press("Import the files", files=large)

    refused = sent(Visitor(product).sign_in(issue("write")))
    assert (refused.status, "at most 32 MB" in refused.text) == (413, True)
    assert "Save the sheet" in sent(owner).result().problems[0]
