import subprocess

import pytest

from app.importers import claude_code, codex
from app.importers.coding.projects import namespace_of, project_of
from app.importers.coding.prose import prose_lines
from app.importers.coding.worth import log_odds
from app.importers.contract import File
from scripts.keeping.fit import labelled
from tests.transcripts import ClaudeCode, Codex, EarlierCodex

RECALLED = '<memories>\nNotes.\n- (2026-01-05) the user: "Priya owns the billing service."\n</memories>'


@pytest.fixture
def claude(tmp_path):
    return ClaudeCode(tmp_path / "s1.jsonl", tmp_path)


def read(transcript):
    file = File(transcript.path.name, transcript.path.read_text())
    [importer] = [each for each in (claude_code, codex) if each.recognises(file)]
    return importer.read(file)


def texts(transcript):
    return [draft.text for drafts in read(transcript).drafts.values() for draft in drafts]


@pytest.mark.parametrize(("form", "name"), [(ClaudeCode, "Claude Code"), (Codex, "Codex"), (EarlierCodex, "Codex")])
def test_only_what_lasts_is_kept_with_its_speaker(form, name, tmp_path):
    transcript = form(tmp_path / "t.jsonl", tmp_path)
    transcript.injected(RECALLED)
    transcript.user("We deploy to Render. Can you fix the login test?\n```\nThe admin port is 9000.\n```")
    transcript.assistant("The tests are written in Mocha.")
    transcript.tool("The warehouse is in Leeds.")
    transcript.assistant(
        "I fixed the test. Billing is owned by Priya. The project deploys to Render.\n\n"
        "Sessions are stored in Redis and expire after two hours.\n\nLet me know if you need more."
    )
    [(namespace, drafts)] = read(transcript).drafts.items()
    assert namespace == namespace_of(project_of(tmp_path))
    assert [(each.text, each.origin, each.speaker, each.model) for each in drafts] == [
        ("We deploy to Render.", "user", None, None),
        ("Sessions are stored in Redis and expire after two hours.", "ai", name, "a-model"),
    ]
    assert drafts[0].at < drafts[1].at
    assert {each.thread for each in drafts} == {f"{name.lower().replace(' ', '-')}:s1"}


def test_what_claude_code_says_in_the_users_role_is_not_the_users(claude):
    fact = "The staging server is in Dublin."
    for flag in ("isMeta", "isSidechain", "isCompactSummary"):
        claude.user(fact, **{flag: True})
    claude.user(fact, origin={"kind": "task-notification"})
    claude.user(f"<local-command-stdout>{fact}</local-command-stdout>")
    claude.assistant(fact, isApiErrorMessage=True)
    claude.user(f"<system-reminder>\n{fact}\n\n{fact}\n</system-reminder>\nWe use Yarn in this repo.")
    claude.record("attachment", attachment={"type": "queued_command", "prompt": "Our release day is Monday."})
    assert texts(claude) == ["We use Yarn in this repo.", "Our release day is Monday."]


def test_an_answer_stands_when_a_notification_starts_more_work(claude):
    claude.assistant("Invoices are stored in an S3 bucket for ten years.")
    claude.user("<task-notification>done</task-notification>", origin={"kind": "task-notification"})
    claude.tool("ok")
    assert texts(claude) == ["Invoices are stored in an S3 bucket for ten years."]


def test_codex_editor_context_commentary_and_subagents_are_left_out(tmp_path):
    rollout = Codex(tmp_path / "r.jsonl", tmp_path)
    rollout.user(
        "# Context from my IDE setup:\n\nThe office is in Turin.\n\n## My request for Codex:\nWe use Yarn here."
    )
    rollout.assistant("The API is written in Go.", phase="commentary")
    assert texts(rollout) == ["We use Yarn here."]
    rollout.path.write_text(rollout.path.read_text().replace('"cli"', '{"subagent": "review"}'))
    assert texts(rollout) == []


def test_a_sentence_with_a_secret_is_left_out_whole(claude):
    token = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    claude.user(f"The database password is Plover88x. Our CI token is {token}.\nBackups run every night at two.")
    claude.assistant("The reporting service connects with Plover88x in production.")
    assert texts(claude) == ["Backups run every night at two."]


def test_a_change_is_kept_although_it_resembles_what_was_recalled(claude):
    claude.injected('<memories>\n- the user: "The API listens on port 8000."\n</memories>')
    claude.user("The API listens on port 8000.")
    claude.assistant("The API listens on port 8443 in production.")
    assert texts(claude) == ["The API listens on port 8000.", "The API listens on port 8443 in production."]


def test_a_torn_line_and_half_an_emoji_cost_nothing_else(claude):
    claude.user("We use Yarn in this repo. \ud83d")
    with claude.path.open("a") as file:
        file.write('{"type": "user", "mess\n')
    claude.record("user", message=None)
    claude.user("Our release day is Monday.")
    assert texts(claude) == ["We use Yarn in this repo.", "Our release day is Monday."]
    assert [each.where for each in read(claude).failed] == ["line 3", "line 4"]


def test_prose_is_what_is_left_without_code_quotes_and_tables():
    message = (
        "# Title\nRun `make` in a `<div>`, ~~not~~ **now**.\n`only code`\n\n    indented = 1\n\n> quoted\n\n"
        "| a |\n|---|\n| b |\n\n- a List<T> item\n\n[Request interrupted by user]\n\n```\nnever closed"
    )
    assert prose_lines(message) == ["Run make in a <div>, now.", "a List<T> item"]


def test_the_shipped_weights_tell_held_out_sentences_apart():
    sentences, labels = labelled("held_out.txt")
    right = sum((log_odds(each) > 0) == label for each, label in zip(sentences, labels, strict=True))
    assert right / len(labels) > 0.85


def test_a_worktree_and_a_subfolder_are_their_repository_and_a_namesake_is_not(tmp_path):
    repository, namesake = tmp_path / "a" / "shop", tmp_path / "b" / "shop"
    (repository / "src").mkdir(parents=True)
    namesake.mkdir(parents=True)
    git = ["git", "-C", repository, "-c", "user.name=T", "-c", "user.email=t@example.org", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["commit", "--allow-empty", "-m", "Begin"], ["worktree", "add", tmp_path / "branch"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert project_of(repository / "src") == project_of(tmp_path / "branch") == repository
    assert namespace_of(project_of(namesake)) != namespace_of(repository)
