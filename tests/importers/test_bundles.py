import json
import zipfile

import pytest

from app.domain.errors import InvalidInputError
from app.importers import bundles
from app.importers.formats import is_notes, read_file
from tests.importers.samples import chatgpt, claude, message, texts, track, zipped

HERONS, SWIFTS = (json.dumps(chatgpt(text)) for text in ("Herons wade.", "Swifts fly."))
CLAUDE = {
    "conversations.json": json.dumps(claude(message("human", "Herons wade."))),
    "memories/account.json": json.dumps({"conversations_memory": "Ana counts birds."}),
    "users.json": '[{"uuid": "u1"}]',
}
MEETING = track("Ana: Owls hoot.")


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, content in files.items():
            (path := tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / "folder"

    return folder


def test_claudes_export_reads_the_same_zipped_unpacked_or_in_parts(read, folder):
    repacked = {f"data\\{name}": text for name, text in CLAUDE.items()} | {"__MACOSX/conversations.json": "\0"}
    parts = {f"part-{number}.zip": zipped({name: text}) for number, (name, text) in enumerate(CLAUDE.items())}
    readings = [read(zipped(files), "Export.ZIP") for files in (CLAUDE, repacked, parts)] + [read_file(folder(CLAUDE))]
    assert [(texts(each), each.failed) for each in readings] == [(["Herons wade.", "Ana counts birds."], [])] * 4


def test_openais_zips_within_a_zip_are_read_without_their_attachments(read, folder):
    files = {
        "report.html": "<p>",
        "User Online Activity/Conversations_u-chatgpt-0001.zip": zipped({"conversations-000.json": HERONS}),
        "User Online Activity/Conversations_u-chatgpt-0002.zip": zipped({"conversations-001.json": SWIFTS}),
        "User Online Activity/Files_u-files-0001.zip": zipped({"call.vtt": MEETING}),
    }
    assert not is_notes(folder(files))
    for reading in read(zipped(files), "export.zip"), read_file(folder(files)):
        assert texts(reading) == ["Herons wade.", "Swifts fly."]
        assert [where for where, _ in reading.ignored] == ["User Online Activity/Files_u-files-0001.zip/call.vtt"]


def test_a_zip_that_was_sent_in_a_chat_stays_shut(read):
    export = zipped({"conversations.json": HERONS, "file-1.zip": zipped({"conversations.json": SWIFTS})})
    assert texts(read(export, "export.zip")) == ["Herons wade."]


def test_a_file_that_is_cut_short_is_named_and_the_others_are_read(read):
    reading = read(zipped({"conversations-000.json": HERONS[:40], "conversations-001.json": SWIFTS}), "export.zip")
    assert texts(reading) == ["Swifts fly."]
    assert [(where, "cut short" in reason) for where, reason in reading.failed] == [("conversations-000.json", True)]


def test_an_export_without_conversations_is_no_error(read):
    assert read(zipped({"conversations.json": "[]"}), "export.zip").ignored == [("conversations.json", "it is empty")]


def with_entry(content, offset, value):
    """A zip whose directory says something else of its last file."""
    place = content.rindex(b"PK\1\2") + offset
    return content[:place] + value + content[place + len(value) :]


EXPORT = zipped({"conversations.json": HERONS})
SIZE, FLAGS = 24, 8


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (EXPORT[:-30], "cut short"),
        (zipped({"inner.zip": EXPORT[:-30]}), "inner.zip is damaged"),
        (with_entry(EXPORT, SIZE, (10).to_bytes(4, "little")), "damaged"),
        (with_entry(EXPORT, FLAGS, b"\1"), "password"),
        (zipped({"conversations.json": HERONS}, zipfile.ZIP_BZIP2), "other than Deflate"),
        (zipped({"notes/a.md": "Herons wade."}), "no export"),
        (zipped({"a.zip": zipped({"b.zip": EXPORT})}), "no export"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_that_cannot_be_read_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(content, "export.zip")


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (with_entry(EXPORT, SIZE, (1001 << 20).to_bytes(4, "little")), "1,000 MB"),
        (with_entry(zipped({"inner.zip": EXPORT}), SIZE, (4001 << 20).to_bytes(4, "little")), "4,000 MB"),
        (zipped({f"{number}.zip": EXPORT for number in range(101)}), "100 zips"),
        (zipped({"inner.zip": bytes(1 << 20)}), "200 times"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_zip_past_a_limit_is_refused_before_anything_is_unpacked(read, monkeypatch, content, limit):
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("a file was unpacked"))
    with pytest.raises(InvalidInputError, match=limit):
        read(content, "export.zip")


def test_the_limit_counts_the_text_of_all_inner_zips(read, monkeypatch):
    monkeypatch.setattr(bundles, "LARGEST_BYTES", len(HERONS) + 1)
    with pytest.raises(InvalidInputError, match="unpacks to more"):
        read(zipped({"a.zip": EXPORT, "b.zip": EXPORT}), "export.zip")


@pytest.mark.parametrize(
    ("files", "notes"),
    [
        ({"conversations.json": HERONS, "file-1.md": "Sent."}, False),
        ({"conversations.json": HERONS[:40], "file-1.md": "Sent."}, False),
        ({"march/call.vtt": MEETING}, False),
        ({"call.vtt": MEETING, "Birds/Herons.md": "They wade."}, True),
        ({"Exports/conversations.json": HERONS, "Birds/Herons.md": "They wade."}, True),
        ({"conversations.json": HERONS, ".obsidian/app.json": "{}"}, True),
        ({"memories.json": '{"theme": "dark"}', "Herons.md": "They wade.", "old.zip": EXPORT}, True),
    ],
)
def test_a_folder_of_notes_is_told_from_an_export(folder, files, notes):
    assert is_notes(folder(files)) == notes
