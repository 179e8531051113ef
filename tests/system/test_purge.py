import pytest

from app.runtime.errors import StartError
from app.runtime.home import Home
from app.runtime.purge import finish_purge, purge

WORD = "zorblaxine"


def holding(folder, word):
    return [file for file in folder.rglob("*") if file.is_file() and word.encode() in file.read_bytes().lower()]


@pytest.mark.slow
def test_after_a_purge_the_forgotten_word_is_in_no_file_and_all_else_is_intact(install):
    installation = install(sources="snapshot,memories,documents")
    client, folder = installation.client(), installation.home.folder
    [kept] = client.add("Apple was founded in 1985.")["results"]
    [secret] = client.add(f"{WORD.title()} Ltd was founded in Oslo in 1990.", tags=[WORD], thread=WORD)["results"]
    key = client.add_key("reader", "read")
    client.sweep(everything=True)
    client.update(secret["id"], f"{WORD.title()} Ltd was founded in Bergen.")
    installation.settle()
    client.delete(secret["id"])
    before = client.explain(kept["id"]), client.history(kept["id"]), client.reviews()
    with pytest.raises(StartError, match="Stop it first"):
        purge(installation.settings)
    installation.stop()
    assert holding(folder, WORD)

    assert purge(installation.settings).memories == 1

    assert holding(folder, WORD) == []
    installation.start().settle()
    client = type(client)(installation.service.url, key)
    assert (client.explain(kept["id"]), client.history(kept["id"]), client.reviews()) == before
    assert client.search("苹果公司")["results"][0]["id"] == kept["id"]


@pytest.mark.parametrize(
    ("left", "kept"),
    [
        ({"neo4j": "old", "purge": "half a copy"}, "old"),
        ({"neo4j": "old", "neo4j.purged": "new", "chroma": "old"}, "new"),
        ({"purge.old": "old", "neo4j.purged": "new"}, "new"),
        ({"purge.old": "old", "neo4j": "new"}, "new"),
    ],
)
def test_a_purge_that_was_cut_short_leaves_one_whole_store(tmp_path, left, kept):
    for name, content in left.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "store").write_text(content)
    finish_purge(Home(tmp_path))
    assert {file.parent.name: file.read_text() for file in tmp_path.rglob("store")} == {"neo4j": kept}
