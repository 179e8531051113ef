import json

from tests.importers.samples import claude, message, track, zipped


def test_an_export_and_a_meeting_are_stored_once(local, product, tmp_path):
    export = {
        "conversations.json": json.dumps(claude(message("human", "I count herons \ud83d"))),
        "memories.json": json.dumps({"conversations_memory": "Ana lives in Ghent."}),
    }
    (tmp_path / "export.zip").write_bytes(zipped({"inner.zip": zipped(export)}))
    (tmp_path / "GMT20260314-093000_Recording.vtt").write_text(track("Bo: I moved", "Bo: to Oslo."))

    for outcome in "added", "unchanged":
        replies = [local("import", path, "--json") for path in (*tmp_path.glob("*.zip"), *tmp_path.glob("*.vtt"))]
        assert [reply.data["memories"][product.namespace][outcome] for reply in replies] == [2, 1]
    stored = {each["text"]: each for each in product.call("GET", "/memories")["results"]}
    assert stored.keys() == {"I count herons \ufffd", "Ana lives in Ghent.", "I moved to Oslo."}
    assert (stored["I moved to Oslo."]["speaker"], stored["I moved to Oslo."]["at"]) == ("Bo", "2026-03-14T09:30:01Z")
