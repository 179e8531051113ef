import json
import zipfile
from datetime import UTC, datetime

import pytest

from app.domain.errors import InvalidInputError
from app.importers.formats import read_file


@pytest.fixture
def read(tmp_path):
    def read(content, name="memories.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / name, **options)

    return read


def drafts(reading):
    return [draft for some in reading.drafts.values() for draft in some]


def days(reading):
    return [f"{draft.at:%Y-%m-%d}" for draft in drafts(reading)]


@pytest.mark.parametrize(
    "content",
    [
        'text,date,confidence\n"Otters hold hands, at times.",2026-03-14,0.5\n',
        "\ufeffText;Date;Confidence\r\nOtters hold hands, at times.;14.03.2026;0,5\r\n;;\r\n",
        "```csv\ntext;at;prior\nOtters hold hands, at times.;2026-03-14;.5\n```\n",
        "My notes\n\nMemory\tCreated at\tPrior\nOtters hold hands, at times.\t3/14/2026\t50%\n",
        '{"text": "Otters hold hands, at times.", "at": "2026-03-14", "confidence": 0.5}\n\n',
        '[\n {"content": "Otters hold hands, at times.",\n  "date": "14 March 2026", "prior": "0.5"}\n]',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, content):
    reading = read(content)
    assert [(draft.text, draft.confidence) for draft in drafts(reading)] == [("Otters hold hands, at times.", 0.5)]
    assert (days(reading), reading.failed) == (["2026-03-14"], [])


def test_a_date_that_reads_two_ways_is_never_guessed(read):
    table = "text,at\nThe pond froze.,01/02/2026\n"
    [(where, reason)] = read(table).failed
    assert (where, "two ways" in reason) == ("line 2", True)
    assert days(read(table, dates="dmy")) == ["2026-02-01"]
    assert days(read(table + "The pond thawed.,03/25/2026\n")) == ["2026-01-02", "2026-03-25"]


def test_a_bad_row_is_named_and_the_rest_is_read(read):
    reading = read("text,origin,mood\nHerons wade.,user,calm\n,user,\nSwifts sleep aloft.,martian,\n")
    assert [(draft.text, draft.metadata) for draft in drafts(reading)] == [("Herons wade.", {"mood": "calm"})]
    assert [where for where, _ in reading.failed] == ["line 3", "line 4"]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("text\nCafé".encode("cp1252"), "a.csv", "--encoding"),
        ('{"text": "One."}\n{"text": "Tw', "a.jsonl", "line 2"),
        ("title,body\na,b\n", "a.csv", "`text`"),
        ("text,at\nOne, two,2026-01-01\n", "a.csv", "more cells"),
        ("", "conversations.json", "is empty"),
        (b"PK", "a.xlsx", "as CSV"),
    ],
)
def test_a_file_that_cannot_be_read_whole_is_refused_with_its_cause(read, content, name, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content, name)


def turn(parent, role, text, at=None, **more):
    content = {"content_type": "text", "parts": [text]}
    return {"parent": parent, "message": {"author": {"role": role}, "create_time": at, "content": content, **more}}


CHAT = {
    "title": "Birds",
    "id": "c1",
    "create_time": 1_700_000_000,
    "current_node": "second",
    "mapping": {
        "second": turn("question", "assistant", "It is the ostrich.", 1_700_000_090.5, metadata={"model_slug": "m-1"}),
        "first": turn("question", "assistant", "It is the emu.", 1_700_000_060),
        "question": turn("system", "user", "Which bird is the tallest?", 1_700_000_030),
        "system": turn("root", "system", "Be brief."),
        "root": {"parent": None, "message": None},
    },
}


def test_a_chat_is_read_along_its_current_branch_with_roles_and_times(read):
    reading = read(json.dumps([CHAT]), "conversations.json")
    asked, answered = drafts(reading)
    assert (asked.text, asked.origin) == ("Which bird is the tallest?", "user")
    assert asked.at == datetime(2023, 11, 14, 22, 13, 50, tzinfo=UTC)
    assert (answered.text, answered.origin, answered.model) == ("It is the ostrich.", "ai", "m-1")
    assert (asked.thread, len(reading.ignored)) == (answered.thread, 1)


def test_a_chat_export_is_read_from_its_zip_and_a_broken_tree_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([CHAT | {"current_node": "lost"}, CHAT]))
    reading = read_file(tmp_path / "export.zip")
    assert (len(drafts(reading)), [where for where, _ in reading.failed]) == (2, ["conversation 1 (Birds)"])


def test_a_mem0_export_keeps_users_times_and_metadata(read):
    results = [
        {"id": "1", "memory": "Likes oolong", "user_id": "ana", "created_at": "2025-02-01T10:00:00-08:00"},
        {"id": "2", "memory": "Rows on Sundays", "user_id": "bo", "metadata": {"app": "coach"}},
        {"id": "3", "memory": None},
    ]
    reading = read(json.dumps({"results": results}, indent=2), "mem0.json")
    [ana], [bo] = reading.drafts["ana"], reading.drafts["bo"]
    assert (ana.text, ana.speaker, ana.at) == ("Likes oolong", "ana", datetime(2025, 2, 1, 18, tzinfo=UTC))
    assert (bo.metadata["app"], reading.failed) == ("coach", [("result 3", "it has no `memory`")])


def test_the_mcp_servers_fragments_become_sentences(read):
    lines = [
        {"type": "entity", "name": "Tern_Labs", "entityType": "firm", "observations": ["Founded in 2011", "Staff: 9"]},
        {"type": "relation", "from": "Mira", "relationType": "works_at", "to": "Tern_Labs"},
    ]
    found = drafts(read("\n".join(map(json.dumps, lines)), "memory.jsonl"))
    texts = ["Tern Labs was founded in 2011.", "Tern Labs: Staff: 9.", "Mira works at Tern Labs."]
    assert [(draft.text, draft.origin) for draft in found] == [(text, "ai") for text in texts]
