import pytest

from tests.waiting import eventually


def test_markup_and_terminal_codes_in_a_memory_are_only_text(cli):
    memory = cli("add", "The [bold]zeppelin[/red] :smile: \x1b[2Jnote", "--tag", "[x]", "--json").data
    for outcome in (cli("search", "zeppelin"), cli("show", memory["id"]), cli("list", "--tag", "[x]")):
        assert "The [bold]zeppelin[/red] :smile: [2Jnote" in outcome.out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["add", " "], "text"), (["add", "x", "--at", "soon"], "at"), (["list", "--verdict", "odd"], "verdict")],
)
def test_bad_input_is_one_line_that_names_the_field(cli, arguments, named):
    outcome = cli(*arguments)
    assert (outcome.status, outcome.err.count("\n")) == (1, 1)
    assert outcome.err.startswith(named)


def test_an_edit_shows_as_a_diff_and_can_be_undone(cli):
    id_ = cli("add", "The meeting is in room 12", "--json").data["id"]
    cli("edit", id_, "The meeting is in room 14")
    assert "[-12-]{+14+}" in cli("history", id_).out
    [edit] = [each for each in cli("history", id_, "--json").data["results"] if each["kind"] == "edited"]
    assert cli("undo", edit["id"]).status == 0
    assert "room 12" in cli("list").out


def test_a_dry_run_retracts_nothing(cli):
    id_ = cli("add", "The gate code is on the fridge.", "--json").data["id"]
    assert "would change" in cli("retract", id_, "--dry-run").out
    assert id_ in cli("list").out
    cli("retract", id_)
    assert id_ not in cli("list").out
    assert id_ in cli("list", "--status", "retracted").out


@pytest.mark.parametrize("whole_namespace", [False, True])
def test_forget_erases_only_once_the_user_has_agreed(cli, whole_namespace):
    id_ = cli("add", "The attic key is lost.", "--json").data["id"]
    target = "--all" if whole_namespace else id_
    assert "--yes" in cli("forget", target).err
    assert cli("forget", target, typed="n\n").status == 130
    assert "would forget" in cli("forget", target, "--dry-run").out
    assert id_ in cli("list").out
    assert "Forgot" in cli("forget", target, typed="y\n").out
    assert cli("show", id_).status == 1


def test_a_read_key_reads_until_it_is_revoked(cli, namespace, monkeypatch):
    key = cli("keys", "add", namespace, "-n", namespace).out.strip()
    assert namespace in cli("keys", "list").out
    with monkeypatch.context() as patch:
        patch.setenv("NIGHTPROOF_API_KEY", key)
        assert (cli("list").status, cli("add", "x").status) == (0, 1)
    cli("keys", "revoke", namespace)
    monkeypatch.setenv("NIGHTPROOF_API_KEY", key)
    assert cli("list").status == 1


def test_an_unreadable_document_is_named_and_the_rest_are_stored(cli, tmp_path):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "good.md").write_text("# Boiler\n\nThe boiler is serviced each October.")
    (tmp_path / "papers" / "bad.pdf").write_bytes(b"no PDF")
    outcome = cli("documents", "add", tmp_path / "papers")
    assert (outcome.status, outcome.out) == (1, "Stored 1 document.\n")
    assert "bad.pdf" in outcome.err
    assert "1 document" in cli("status").out


def test_doctor_finds_graph_and_vectors_in_step_after_a_reindex(cli):
    cli("add", "The ladder is in the shed.")
    assert cli("reindex").status == 0
    assert eventually(lambda: "in step" in cli("doctor").out)
