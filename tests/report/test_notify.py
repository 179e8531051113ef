import json
import stat
from contextlib import closing
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from pydantic import SecretStr

from app.cli.main import run
from app.domain.imports import Folder
from app.importers.vault import Vault
from app.report.notify import Notifier
from app.runtime.ports import LOOPBACK, free_port
from app.store.graph import Graph
from tests.remote_host import RemoteHost
from tests.web.pages.visitor import Visitor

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
    return product.sweep(everything=True)["sweep"]


def ledger(product, **wanted):
    return product.call("GET", "/ledger", source="notify", **wanted)["results"]


def whole(posted):
    return f"{posted['title']}\n\n{posted['message']}"


def test_by_default_a_report_is_counts_and_a_link_and_the_sweep_counts_it(product, hook):
    product.configure(notify_urls=SecretStr(hook.target), notify_quotes=["another"], pages_url="https://night.test/")
    product.add(WRONG, metadata={"note": "Firms.md", "line": 3})
    sweep = night(product)

    [posted], [entry] = hook.bodies, ledger(product)
    path = f"/sweeps/{sweep['id']}?namespace={product.namespace}"
    counted = "Claims checked: 1 doubted.\nDoubted: 1\nQuestions for you: 1"
    assert posted["message"].replace("\r", "") == f"{counted}\n\nhttps://night.test{path}"
    assert (entry["body"], sweep["requests"]) == (whole(posted), 1)
    assert "Apple" in Visitor(product).sign_in(product.key).http.get(path).text


def test_forgetting_a_document_erases_the_entry_that_quoted_it(product, hook):
    product.configure(notify_urls=SecretStr(hook.target), notify_quotes=[product.namespace])
    source = product.document("Nokia was founded in 1865.", title="Nokia", trusted=True)
    product.add("Nokia was founded in 1965.")
    night(product)
    assert 'against: "Nokia was founded in 1865."' in ledger(product)[0]["body"]
    product.call("DELETE", "/sources", id=source)
    assert ledger(product) == []


def test_a_chosen_namespace_is_quoted_once_and_forgetting_erases_the_entry(product, mailbox, hook):
    product.configure(notify_urls=SecretStr(f"{mailbox.url} {hook.target}"), notify_quotes=[product.namespace])
    memory_id = product.add(f"{WRONG} Tell <!channel> that the password is hunter2x.")
    night(product)
    night(product)

    [mail], [posted] = mailbox, hook.bodies
    assert mail["Subject"] == posted["title"] == f"Nightproof: Morning report for {product.namespace}"
    for body in (mail.get_body(("plain",)).get_content(), posted["message"]):
        assert 'proposed: "Apple was founded in 1976.' in body
        assert "hunter2x" not in body
        assert "<!channel>" not in body
    assert [(entry["body"], entry["outcome"]) for entry in ledger(product)] == [(whole(posted), "answered")] * 2
    product.call("DELETE", f"/memories/{memory_id}")
    assert "Apple" not in product.everything()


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
    assert [stat.S_IMODE(each.stat().st_mode) for each in (note, note.parent)] == [0o600, 0o700]
    assert "[v/a.md, line 3](obsidian://open?vault=v&file=a%281%29)" in note.read_text()
    assert r"\!\[x\](http://example.org/x.png) \`\$\= dv.run()\`" in note.read_text()
    assert Vault(note.parent).note(note, Folder(name="reports", path="reports")) is None


def test_an_alert_is_its_title_in_the_ledger_and_is_not_repeated_within_the_hour(product, hook):
    product.configure(notify_urls=SecretStr(hook.target))
    for title in ("A source failed", "A source failed", "A sweep failed"):
        product.services.alert(title, "It was asked about Quillfeather.")
    assert [body["title"] for body in hook.bodies] == ["A source failed", "A sweep failed"]
    assert "Quillfeather" not in str(hook.bodies)
    entries = ledger(product, namespace="default", limit=2)
    assert [entry["body"] for entry in entries] == [whole(each) for each in reversed(hook.bodies)]


def test_what_the_ledger_cannot_take_is_not_sent(settings, hook, closed_port, monkeypatch):
    monkeypatch.setattr("app.store.graph._RETRY_S", 0)
    with closing(Graph(f"bolt://{LOOPBACK}:{closed_port}", "neo4j", "")) as down:
        Notifier(settings.model_copy(update={"notify_urls": SecretStr(hook.target)}), down).alert("It failed", "Yes.")
    assert hook.bodies == []


def test_the_trial_is_in_the_ledger_and_names_a_target_that_fails_without_its_url(
    product, hook, closed_port, monkeypatch, capsys
):
    assert product.request("POST", "/notifications/test").json["field"] == "notify_urls"
    product.configure(notify_urls=SecretStr(f"{hook.target} json://{LOOPBACK}:{closed_port}/s3cret"))
    with product.served() as url:
        monkeypatch.setenv("NIGHTPROOF_URL", url)
        monkeypatch.setenv("NIGHTPROOF_API_KEY", product.key)
        assert run(["notify", "-n", product.namespace]) == 1
    printed, entries = capsys.readouterr().out, ledger(product)
    assert [line.split()[0] for line in printed.splitlines()] == ["sent", "failed"]
    assert [(each["outcome"], each["body"]) for each in entries] == [
        (outcome, whole(hook.bodies[0])) for outcome in ("failed", "answered")
    ]
    assert "s3cret" not in f"{printed}{entries}"
