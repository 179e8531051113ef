import json
import zipfile
from datetime import UTC, datetime

import pytest

from app.domain.errors import InvalidInputError
from app.domain.imports import Folder
from app.importers.documents import read_document
from app.importers.formats import is_notes, read_file
from app.importers.outline import read_outline
from app.importers.vault import Vault
from tests.importers.samples import CHAT, chatgpt, claude, drafts, message, texts, track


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


@pytest.mark.parametrize("indent", [None, 2])
def test_a_memory_graph_in_one_object_reads_as_its_lines_do(read, indent):
    entities = [{"name": "Tern_Labs", "observations": ["Founded in 2011", None, {"x": 1}]}, "Mira"]
    relations = [{"from": "Mira", "relationType": "works_at", "to": "Tern_Labs"}, {"from": "Mira"}]
    reading = read(json.dumps({"relations": relations, "entities": entities}, indent=indent), "graph.json")
    assert texts(reading) == ["Tern Labs was founded in 2011.", "Mira works at Tern Labs."]
    assert [where for where, _ in reading.failed] == ["entity 1, observation 3", "entity 2", "relation 2"]


def test_a_row_that_lists_its_entities_is_no_graph(read):
    row = {"text": "Mira rows.", "entities": ["Mira"], "relations": []}
    assert texts(read(json.dumps(row), "rows.jsonl")) == ["Mira rows."]


CAMEL = {"id": "1", "memory": "Likes oolong", "userId": "ana", "createdAt": "2025-02-01T10:00:00.000Z"}


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"results": [CAMEL]}),
        json.dumps([CAMEL]),
        json.dumps({name: value for name, value in CAMEL.items() if name != "id"}),
        "memory,User-ID,createdAt\nLikes oolong,ana,2025-02-01T10:00:00Z\n",
    ],
)
def test_names_in_camel_case_are_read(read, content):
    [draft] = read(content).drafts["ana"]
    assert (draft.text, draft.at) == ("Likes oolong", datetime(2025, 2, 1, 10, tzinfo=UTC))


def test_mem0s_other_fields_are_kept(read):
    more = {"runId": 7, "attributedTo": "assistant", "expirationDate": "2027-01-01", "memoryType": "x", "hash": "f0"}
    [draft] = drafts(read(json.dumps([CAMEL | more])))
    assert (draft.thread, draft.origin, draft.speaker, draft.expires_at.year) == ("7", "ai", None, 2027)
    assert draft.metadata == {"mem0": {"id": "1", "attributed_to": "assistant", "memory_type": "x"}}


@pytest.mark.parametrize(
    ("pages", "warning"),
    [
        ([{"results": [CAMEL] * 20}], "exactly 20"),
        ([{"count": 45, "results": [CAMEL] * 30}], "30 of 45"),
        ([{"results": [CAMEL] * 21}], None),
        ([{"count": 25, "results": [CAMEL] * 20}, {"count": 25, "results": [CAMEL] * 5}], None),
    ],
)
def test_a_mem0_export_that_stops_short_is_told(read, pages, warning):
    warnings = read(json.dumps(pages)).warnings
    assert [warning in reason for _, reason in warnings] == ([True] if warning else [])


FORMATS = {
    "chatgpt": lambda text: json.dumps(chatgpt(text)),
    "claude": lambda text: json.dumps(claude(message("human", text))),
    "claude's memory": lambda text: json.dumps({"conversations_memory": text}),
    "mem0": lambda text: json.dumps([CAMEL | {"memory": text, "metadata": {text[:30]: [text[:30]]}}]),
    "graph": lambda text: json.dumps({"entities": [{"name": "Herons", "observations": [text]}]}),
    "rows": lambda text: json.dumps({"text": text, "context": text[:30], "namespace": text[:30]}),
    "csv": lambda text: f"text,speaker\n{text},{text[:30]}\n",
    "webvtt": lambda text: track(f"<v Ana>{text}"),
}


@pytest.mark.parametrize("form", FORMATS)
def test_half_an_emoji_costs_only_itself(read, form):
    reading = read(FORMATS[form]("Herons 🐦 wade \ud83d far.").encode(errors="surrogatepass"))
    assert (texts(reading), reading.failed) == (["Herons 🐦 wade \ufffd far."], [])
    assert "\ufffd" in drafts(reading)[0].model_dump_json()


def test_half_an_emoji_costs_no_note_and_no_document(tmp_path):
    note = tmp_path / "Herons.md"
    note.write_bytes(b'---\ntitle: "Herons \\ud83d\\udc26 \\ud83d"\n---\nThey wade \xed\xa0\xbd far.\n')
    [draft] = Vault(note).note(note, Folder(name="birds", path=str(note))).memories
    document, whole = read_document(note), ("Herons 🐦 \ufffd", "They wade \ufffd far.")
    assert (draft.context.title, draft.text) == (document.title, document.text) == whole


@pytest.mark.parametrize("form", FORMATS)
def test_a_long_text_becomes_several_memories(read, form):
    text = " ".join(f"Herons of pond {number} wade in the shallows all day." for number in range(3000))
    reading = read(FORMATS[form](text))
    assert (" ".join(texts(reading)), reading.failed) == (text, [])


def test_a_row_that_is_nested_too_deep_costs_no_other(read):
    reading = read('{"text": "Owls hoot \\ud83e", "more": ' + "[" * 600 + "]" * 600 + '}\n{"text": "Herons wade."}')
    assert (texts(reading), ["nested" in reason for _, reason in reading.failed]) == (["Herons wade."], [True])


def test_json_in_a_cell_does_not_make_the_table_json(read):
    assert texts(read('text\n"It sends\n{""a"": 1}"\nHerons wade.\n')) == ['It sends\n{"a": 1}', "Herons wade."]


def test_a_long_cell_beside_the_text_is_named_and_costs_no_row(read):
    reading = read(f"text,page,mood\nHerons wade.,{'x' * 200_000},calm\nSwifts fly.,short,\n")
    assert [draft.metadata for draft in drafts(reading)] == [{"mood": "calm"}, {"page": "short"}]
    assert [(where, "`page`" in reason) for where, reason in reading.warnings] == [("line 2", True)]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Text\tMood\nHerons wade.\tcalm\n", "utf-8-sig"),
        ("Birds\r\n\r\nText\tMood\r\nHerons wade.\tcalm\r\n", "utf-16"),
        ("note;date\nHerons wade.;2026-03-14\n", "cp1252"),
        ('{"text": "Herons wade."}\n', "utf-8"),
        (track("Ana: Herons wade."), "utf-8"),
    ],
)
def test_data_saved_as_txt_is_read_as_data(read, tmp_path, content, encoding):
    assert texts(read(content.encode(encoding), "saved.txt", encoding=encoding)) == ["Herons wade."]
    assert not is_notes(tmp_path / "saved.txt")


@pytest.mark.parametrize(
    "content",
    ["", "Note, for later\nBuy milk, eggs\n", "Note\t\n\tHerons wade.\n", "Oslo\t20\nKiel\t9\n", 'It sends\n{"a": 1}'],
)
def test_a_note_saved_as_txt_stays_a_note(tmp_path, content):
    (tmp_path / "saved.txt").write_text(content)
    assert is_notes(tmp_path / "saved.txt")


def test_rows_with_tabs_in_a_note_are_not_taken_for_a_wrapped_sentence():
    rows = ["The ferry to Oslo takes twenty hours when the sea is calm\tAna", "Cabins are cheap\tso Bo says."]
    assert [entry.text for entry in read_outline("\n".join(rows)).entries] == [row.replace("\t", " ") for row in rows]
