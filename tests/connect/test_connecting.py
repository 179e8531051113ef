import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters, stdio_client

from app.connect import obsidian
from app.connect.assistants import disconnecting
from app.connect.connections import Connection


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def status(product, key, namespace):
    return product.request("GET", "/memories", key=key, namespace=namespace).status_code


def test_connecting_asks_first_scopes_its_key_and_is_undone(local, product, home, user, project):
    shown = local("connect", "claude-code", "--dry-run").out
    assert all(each in shown for each in ("hooks.Stop", "mcpServers.nightproof", "namespace shop-"))
    assert "--yes" in local("connect", "claude-code").err
    assert local("connect", "claude-code", typed="n\n").status
    assert files(user) == {}

    assert local("connect", "claude-code", typed="y\n").status == 0
    access, connected = Connection.load(home, "claude-code").access(project), files(user)
    [holder] = [path for path, content in connected.items() if access.key.encode() in content]
    assert holder.stat().st_mode & 0o777 == 0o600
    assert (status(product, access.key, access.namespace), status(product, access.key, "default")) == (200, 403)
    assert "nothing to change" in local("connect", "claude-code").out
    assert files(user) == connected
    assert access.key_name in local("connect").out

    assert local("disconnect", "claude-code", "-y").status == 0
    assert status(product, access.key, access.namespace) == 401
    assert set(files(user).values()) == {b"{}\n"}


def test_settings_stay_until_the_last_project_is_disconnected(local, home, user, project):
    (user / "blog").mkdir()
    for folder in (project, user / "blog"):
        local("connect", "codex", folder, "-y")
    local("disconnect", "codex", project, "-y")
    assert list(Connection.load(home, "codex").places) == [str(user / "blog")]
    assert "app.connect.hook" in (user / ".codex" / "hooks.json").read_text()


def test_a_revoked_key_is_replaced_and_the_namespace_stays(local, product, home, project):
    local("connect", "cursor", "-n", product.namespace, "-y")
    local("keys", "revoke", Connection.load(home, "cursor").access(project).key_name)
    local("connect", "cursor", "-y")
    assert status(product, Connection.load(home, "cursor").access(project).key, product.namespace) == 200


def test_all_projects_are_each_kept_apart(local, home, user, project):
    assert "--all-projects" in local("connect", "codex", user, "-y").err
    local("connect", "codex", "--all-projects", "-y")
    access = Connection.load(home, "codex").access
    assert access(project).namespace == access(project / "src").namespace != access(user / "b" / "shop").namespace


def test_one_broken_file_stops_everything(local, product, home, user, project):
    (user / ".codex").mkdir()
    (user / ".codex" / "config.toml").write_text("model = ")
    before = files(user), product.call("GET", "/keys", namespace=...)
    outcome = local("connect", "codex", "-y")
    assert (outcome.status, "config.toml: it is not valid TOML" in outcome.err) == (1, True)
    assert (files(user), product.call("GET", "/keys", namespace=...)) == before


def test_without_the_service_disconnecting_names_the_key_that_is_left(local, home, project, closed_port, monkeypatch):
    local("connect", "claude-desktop", "-y")
    name = Connection.load(home, "claude-desktop").access(project).key_name
    monkeypatch.setenv("NIGHTPROOF_URL", f"http://127.0.0.1:{closed_port}")
    assert f"nightproof keys revoke {name}" in local("disconnect", "claude-desktop", "-y").err
    assert [json.loads(each.file.read_text()) for each in disconnecting("claude-desktop")] == [{}]


@pytest.mark.slow
def test_the_mcp_server_works_in_the_projects_namespace_and_in_no_other(local, product, home, user, project):
    local("connect", "claude-code", "-n", product.namespace, "-y")
    server = json.loads((user / ".claude" / ".claude.json").read_text())["mcpServers"]["nightproof"]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NIGHTPROOF_")}

    async def remember(folder):
        with (user / "stderr").open("w") as log:
            async with Client(
                stdio_client(StdioServerParameters(**server, env=environment, cwd=folder), log)
            ) as client:
                return (await client.call_tool("remember", {"text": f"This is {folder.name}."})).content[0].text

    assert "Stored" in asyncio.run(remember(project))
    assert "nightproof connect" in asyncio.run(remember(user))
    assert product.texts() == ["This is shop."]


@pytest.fixture
def vault(user):
    (user / "Vault" / ".obsidian").mkdir(parents=True)
    (user / "Vault" / ".obsidian" / "community-plugins.json").write_text('["dataview"]')
    return user / "Vault"


def test_obsidian_gets_the_plugin_and_a_key_that_each_connect_replaces(local, product, home, vault):
    folder, enabled = vault / ".obsidian/plugins/nightproof", vault / ".obsidian/community-plugins.json"
    assert local("connect", "obsidian", vault, "-n", product.namespace, "-y").status == 0
    first = json.loads((folder / "data.json").read_text())
    assert (first["url"], first["namespace"]) == (os.environ["NIGHTPROOF_URL"], product.namespace)
    assert (status(product, first["key"], product.namespace), status(product, first["key"], "default")) == (200, 403)
    for name in ("main.js", "manifest.json", "styles.css"):
        assert (folder / name).read_bytes() == (obsidian.BUILT / name).read_bytes()

    (folder / "data.json").write_text(json.dumps(first | {"theirs": 1}))
    (folder / "data.json").chmod(0o644)
    local("connect", "obsidian", vault, "-y")
    second = json.loads((folder / "data.json").read_text())
    assert (second["theirs"], (folder / "data.json").stat().st_mode & 0o777) == (1, 0o600)
    assert [status(product, each["key"], product.namespace) for each in (first, second)] == [401, 200]
    assert json.loads(enabled.read_text()) == ["dataview", "nightproof"]

    local("disconnect", "obsidian", vault, "-y")
    assert (folder.exists(), json.loads(enabled.read_text())) == (False, ["dataview"])
    assert status(product, second["key"], product.namespace) == 401


def test_a_folder_that_is_no_vault_is_refused(command, user):
    assert ".obsidian" in command("connect", "obsidian", user, "-y").err
    assert files(user) == {}
