import json
from datetime import UTC, datetime

import pytest

from app.domain.errors import InvalidInputError
from tests.importers.samples import ROOT, claude, drafts, message, texts


@pytest.fixture
def chat(read):
    return lambda *messages: read(json.dumps(claude(*messages)), "conversations.json")


def test_turns_keep_their_origin_time_and_thread(chat):
    asked, answered = drafts(
        chat(
            message("human", "Which is tallest?"), message("assistant", "The ostrich.", created_at="2026-03-15T10:00Z")
        )
    )
    assert (asked.origin, asked.at) == ("user", datetime(2026, 3, 14, 9, tzinfo=UTC))
    assert (answered.origin, answered.at) == ("ai", datetime(2026, 3, 15, 10, tzinfo=UTC))
    assert (asked.thread, answered.thread, asked.metadata) == ("claude:c1", "claude:c1", {"title": "Birds"})


def test_what_was_edited_or_retried_is_left_out(chat):
    reading = chat(
        message("human", "I live in Olso.", "a", ROOT),
        message("assistant", "Where is that?", "b", "a"),
        message("human", "I live in Oslo.", "c", ROOT),
        message("assistant", "That is in Sweden.", "d", "c"),
        message("assistant", "That is in Norway.", "e", "c"),
    )
    assert texts(reading) == ["I live in Oslo.", "That is in Norway."]
    assert [reason for _, reason in reading.ignored] == ["it was edited or retried"] * 3


def test_a_missing_parent_loses_no_turn(chat):
    assert texts(chat(message("human", "One.", "a", ROOT), message("assistant", "Two.", "b", "gone"))) == [
        "One.",
        "Two.",
    ]


def test_thinking_tools_artifacts_and_attachments_are_not_what_was_said(chat):
    blocks = [
        {"type": "thinking", "thinking": "Perhaps the emu."},
        {"type": "text", "text": " Let me look."},
        {"type": "tool_result", "content": [{"type": "text", "text": "Ten tall birds"}]},
        {"type": "text", "text": 'The ostrich.<antArtifact id="a">print(1)</antArtifact>'},
    ]
    placeholder = "Done.\n```\nThis block is not supported on your current device yet.\n```\n"
    reading = chat(
        message("human", "See this.", attachments=[{"file_name": "a.txt", "extracted_content": "Kiwis are small."}]),
        message("assistant", "Perhaps the emu. Let me look.", content=blocks),
        message("assistant", placeholder, content=None),
    )
    assert texts(reading) == ["See this.", "Let me look.\n\nThe ostrich.", "Done."]
    assert reading.ignored == [("conversation 1 (Birds), message 1", "attachments are not read")]


def test_a_bad_message_is_named_and_costs_no_other(chat):
    reading = chat(message("human", "One.", created_at="soon"), {"text": "Two."}, None, message("human", "Four."))
    assert texts(reading) == ["Four."]
    assert [where[-9:] for where, _ in reading.failed] == ["message 1", "message 2", "message 3"]
    assert "'soon'" in reading.failed[0].reason


def test_a_sender_is_read_in_any_case_and_an_unknown_one_is_named(chat):
    reading = chat(message(" Human", "One."), message("heron", "Two."), message("system", "Three."))
    assert (texts(reading), len(reading.ignored)) == (["One."], 1)
    assert ["'heron'" in reason for _, reason in reading.failed] == [True]


def test_the_list_of_an_exports_parts_says_what_to_do(read):
    with pytest.raises(InvalidInputError, match="Download the zips"):
        read(json.dumps({"data_files": [{"export_url": "https://example.org/1"}]}), "manifest.json")


def test_what_claude_remembers_is_read_under_its_headings(read):
    mira = {"path": "/people/mira.md", "updated_at": "2026-03-14", "content": "---\nname: mira\n---\n- [stated] Rows"}
    account = {
        "conversations_memory": "**Top of mind**\n\nAna is moving to Ghent.",
        "project_memories": {"p1": "The shop opens in May."},
        "memory_files": [mira],
    }
    found = drafts(read(json.dumps([account]), "memories.json"))
    assert [(draft.text, draft.context and draft.context.path, draft.metadata.get("undated")) for draft in found] == [
        ("Ana is moving to Ghent.", ["Top of mind"], True),
        ("The shop opens in May.", None, True),
        ("Rows", ["mira"], None),
    ]
    assert ({draft.origin for draft in found}, found[2].at.day) == ({"ai"}, 14)
