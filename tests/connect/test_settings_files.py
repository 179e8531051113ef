import json
import tomllib

import pytest

from app.connect.assistants import connecting, disconnecting
from app.domain.errors import InvalidInputError

THEIRS = {"type": "command", "command": "say done"}


def apply(edits):
    for edit in edits:
        edit.apply()


def written(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode())
    return file


@pytest.mark.parametrize(
    ("assistant", "name", "settings"),
    [
        ("claude-code", ".claude/settings.json", {"env": {"K": "s3cret"}, "hooks": {"Stop": [{"hooks": [THEIRS]}]}}),
        ("claude-code", ".claude/.claude.json", {"history": ["é \ud83d"], "mcpServers": {"a": {"command": "s3cret"}}}),
        ("codex", ".codex/hooks.json", {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [THEIRS]}]}}),
        ("cursor", ".cursor/hooks.json", {"version": 1, "hooks": {"sessionStart": [{"command": "s3cret"}]}}),
        ("cursor", ".cursor/mcp.json", {"mcpServers": {"a": {"url": "s3cret"}}}),
    ],
)
def test_other_settings_are_kept_unshown_and_come_back_as_they_were(assistant, name, settings, user):
    file = written(user / name, json.dumps(settings, indent="\t") + "\n")
    file.chmod(0o640)
    edits = connecting(assistant, user / "data", 0.7)
    shown = [line for edit in edits for line in edit.preview()]
    assert {line[0] for line in shown} == {"+"}
    assert "s3cret" not in str(shown)
    apply(edits)
    assert "app.connect" in file.read_text()
    assert [edit.preview() for edit in edits] == [[], []]
    apply(disconnecting(assistant))
    assert (json.loads(file.read_bytes()), file.stat().st_mode & 0o777) == (settings, 0o640)
    assert '\n\t"' in file.read_text()


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "servers",
    [
        "",
        '[mcp_servers.docs] # ours\ncommand = "docs"\n',
        'mcp_servers = { docs = { command = "docs" } }\n',
        'mcp_servers.docs.command = "docs"\n',
        '[mcp_servers.a]\ncommand = "a"\n\n[tui]\nx = 1\n\n[mcp_servers.b]\ncommand = "b"\n',
    ],
)
def test_toml_keeps_its_comments_and_line_ends(servers, end, user):
    text = f'# Mine\nmodel = "big"  # for now\n{servers}\n# Trusted\n[projects."/a b"]\ntrust = 1\n'.replace("\n", end)
    file = written(user / ".codex" / "config.toml", text)
    apply(connecting("codex", user / "data", 0.7))
    connected = file.read_bytes().decode()
    assert tomllib.loads(connected)["mcp_servers"]["nightproof"]["args"][-1] == str(user / "data")
    assert all(each in connected for each in ("# Mine", "# for now", "# Trusted"))
    assert connected.count(end) == connected.count("\n")
    apply(disconnecting("codex"))
    assert tomllib.loads(file.read_text()) == tomllib.loads(text)
    assert file.read_text().count("#") == text.count("#")


def test_a_comment_below_our_table_survives_its_removal(user):
    apply(connecting("codex", user / "data", 0.7))
    file = user / ".codex" / "config.toml"
    file.write_text(file.read_text() + "\n# About my theme\n[tui]\nx = 1\n")
    apply(disconnecting("codex"))
    assert file.read_text().strip() == "# About my theme\n[tui]\nx = 1"


@pytest.mark.parametrize(
    "text", ['{"a": 1,', "// note\n{}", "[]", '{"hooks": []}', '{"hooks": {"Stop": "x"}}', '{"a": 1, "a": 2}']
)
def test_a_broken_file_is_named_and_left_alone(text, user):
    file = written(user / ".claude" / "settings.json", text)
    with pytest.raises(InvalidInputError, match=r"settings\.json.*as it was"):
        apply(connecting("claude-code", user / "data", 0.7))
    assert file.read_text() == text


def test_a_linked_file_stays_a_link_and_a_moved_data_folder_leaves_one_hook(user):
    real, link = written(user / "dotfiles" / "claude.json", "{}"), user / ".claude" / "settings.json"
    link.parent.mkdir()
    link.symlink_to(real)
    apply([*connecting("claude-code", user / "old", 0.7), *connecting("claude-code", user / "new", 0.7)])
    [group] = json.loads(real.read_text())["hooks"]["Stop"]
    assert (link.is_symlink(), group["hooks"][0]["command"].endswith("new'")) == (True, True)


def test_a_server_that_the_user_set_up_by_hand_is_not_removed(user):
    file = written(user / ".cursor" / "mcp.json", '{"mcpServers": {"nightproof": {"args": ["mcp"]}}}')
    apply(disconnecting("cursor"))
    assert "mcp" in json.loads(file.read_text())["mcpServers"]["nightproof"]["args"]
    assert not (user / ".cursor" / "hooks.json").exists()
