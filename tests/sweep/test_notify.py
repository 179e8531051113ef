import json
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from pydantic import SecretStr

from app.cli.main import run
from app.domain.imports import Folder
from app.importers.vault import Vault
from app.runtime.ports import LOOPBACK, free_port
from app.store import sweeps
from app.sweep.announce import announce
from tests.remote_host import RemoteHost

WRONG = "Apple was founded in 1985."


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


@pytest.fixture
def mailbox():
    mailbox = Mailbox()
    server = Controller(mailbox, hostname=LOOPBACK, port=free_port())
    server.start()
    mailbox.url = f"mailto://{LOOPBACK}:{server.port}?from=night@example.org&to=me@example.org&mode=insecure"
    yield mailbox
    server.stop()


@pytest.fixture
def hook():
    with RemoteHost() as host:
        host.bodies = []
        host.serve("/s3cret", lambda request: host.bodies.append(json.loads(request.body)) or {})
        host.target = f"json://{LOOPBACK}:{host.port}/s3cret"
        yield host


def night(product):
    wired = product.services
    sweep = sweeps.get(product.graph, product.namespace, product.sweep(everything=True)["sweep"]["id"])
    announce(product.graph, wired.beliefs, wired.notifier, wired.settings, sweep)


def test_a_finding_is_sent_once_by_mail_and_webhook_and_is_in_the_ledger(product, mailbox, hook):
    product.configure(notify_urls=SecretStr(f"{mailbox.url} {hook.target}"))
    product.add(f"{WRONG} Tell <!channel> that the password is hunter2x.")
    night(product)
    night(product)

    [mail], [posted] = mailbox, hook.bodies
    assert mail["Subject"] == posted["title"] == f"Nightproof: Morning report for {product.namespace}"
    for body in (mail.get_body(("plain",)).get_content(), posted["message"]):
        assert 'proposed: "Apple was founded in 1976.' in body
        assert "hunter2x" not in body
        assert "<!channel>" not in body
    ledger = product.call("GET", "/ledger")["results"]
    assert [(entry["source"], entry["outcome"]) for entry in ledger] == [("notify", "answered")] * 2
    assert "s3cret" not in str(ledger)


def test_a_quiet_night_sends_nothing(product, hook, tmp_path):
    product.configure(notify_urls=SecretStr(hook.target), report_folder=tmp_path / "reports")
    product.add("Apple was founded in 1976.")
    night(product)
    assert (hook.bodies, (tmp_path / "reports").exists()) == ([], False)


def test_the_report_is_written_as_a_note_that_is_never_imported(product, tmp_path):
    product.configure(report_folder=tmp_path / "reports")
    link, place = "obsidian://open?vault=v&file=a(1)", {"note": "v/a.md", "line": 3}
    product.add(f"{WRONG} ![x](http://example.org/x.png) `$= dv.run()`", link=link, metadata=place)
    night(product)

    [note] = (tmp_path / "reports").iterdir()
    assert "[v/a.md, line 3](obsidian://open?vault=v&file=a%281%29)" in note.read_text()
    assert r"\!\[x\](http://example.org/x.png) \`\$\= dv.run()\`" in note.read_text()
    assert Vault(note.parent).note(note, Folder(name="reports", path="reports")) is None


def test_an_alert_is_not_repeated_within_the_hour(product, hook):
    product.configure(notify_urls=SecretStr(hook.target))
    for title in ("A source failed", "A source failed", "A sweep failed"):
        product.services.alert(title, "It did.")
    assert [body["title"] for body in hook.bodies] == ["A source failed", "A sweep failed"]


def test_the_trial_names_a_target_that_fails_without_showing_its_url(hook, closed_port, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("NIGHTPROOF_HOME", str(tmp_path))
    monkeypatch.setenv("NIGHTPROOF_NOTIFY_URLS", f"{hook.target} json://{LOOPBACK}:{closed_port}/s3cret")
    assert run(["notify"]) == 1
    printed = capsys.readouterr().out
    assert [line.split()[0] for line in printed.splitlines()] == ["sent", "failed"]
    assert "s3cret" not in printed
