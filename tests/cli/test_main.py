import json
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from app.cli.main import build


def commands(group, path=()):
    for name, command in group.commands.items():
        if not hasattr(command, "commands") or command.invoke_without_command:
            yield " ".join((*path, name))
        if hasattr(command, "commands"):
            yield from commands(command, (*path, name))


def test_every_command_has_help_and_is_documented(command):
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text()
    names = list(commands(typer.main.get_command(build())))
    assert [name for name in names if command(*name.split(), "--help").status] == []
    assert [name for name in names if f"`{name}" not in manual] == []


def test_starting_imports_nothing_heavy():
    code = "import sys, app.cli.main as cli; cli.build(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "numpy", "neo4j", "torch", "flask", "mcp"} & set(loaded)


@pytest.mark.parametrize("arguments", ["add x", "search x", "show x", "check x", "sweep", "report", "status", "review"])
def test_without_a_service_there_is_one_line_on_how_to_start_it(command, arguments):
    outcome = command(*arguments.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert "`nightproof up`" in outcome.err


@pytest.mark.parametrize("arguments", ["ad", "add", "add x --origin rumour", "up --port 0", "snapshot load absent.nt"])
def test_misuse_is_one_line(command, arguments):
    outcome = command(*arguments.split())
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


def test_doctor_works_without_a_service(command):
    outcome = command("doctor", "--json")
    states = {each["subject"]: each["state"] for each in json.loads(outcome.out)["results"]}
    assert (outcome.status, states["settings"], states["supervisor"]) == (1, "ok", "problem")


def test_doctor_names_a_bad_setting(command, monkeypatch):
    monkeypatch.setenv("NIGHTPROOF_SWEEP_CRON", "at night")
    assert "NIGHTPROOF_SWEEP_CRON" in command("doctor").out


def test_a_snapshot_loads_without_a_service_and_a_broken_one_is_one_line(command, tmp_path):
    sample = Path(__file__).parents[2] / "app" / "demo" / "sample" / "reference.ttl"
    assert command("snapshot", "load", sample, "--json").data["triples"] > 100
    (tmp_path / "broken.ttl").write_text("this is not Turtle")
    outcome = command("snapshot", "load", tmp_path / "broken.ttl")
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert "broken.ttl" in outcome.err
