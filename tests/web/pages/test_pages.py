import io
import json
import zipfile
from urllib.parse import parse_qs, urlsplit

import pytest

from app.domain.identity import now
from app.domain.text.diffs import diff
from app.memory.recall.question import read_question
from app.store import sweeps
from app.store.ledger import GraphLedger
from app.sweep.schedule import request_sweep
from app.web.pages.filters import in_runs
from app.web.pages.highlights import highlighted
from retrievers.http.outbound import Sending
from tests.web.pages.visitor import Visitor

WRONG, RIGHT = "Apple was founded in 1985.", "Apple was founded in 1976."
NOTE = "obsidian://open?vault=Work&file=Firms&line=7"


@pytest.fixture
def doubted(product):
    memory_id = product.add(WRONG, link=NOTE, metadata={"note": "Firms.md", "line": 7})
    product.sweep()
    return memory_id


def test_an_empty_page_says_what_to_do(owner):
    expected = {
        "/": "Import your notes",
        "/review": "Nothing needs you",
        "/search": "Add a memory",
        "/entities": "No entities yet",
        "/sources": "No sources yet",
        "/retrievers": "Decide on outside sources",
        "/sweeps": "No sweep has run yet",
        "/ledger": "Nothing has left this machine",
    }
    assert {path: words for path, words in expected.items() if words not in owner.open(path).text} == {}
    assert [path for path in expected if path != "/retrievers" and "nightproof " in owner.open(path).text] == []


def test_a_bad_address_gets_a_page_that_names_the_cause(owner):
    assert "There is no memory 'x'" in owner.open("/memories/x").text
    for path, name, value in (
        ("/search", "verdict", "odd"),
        ("/ledger", "offset", "-1"),
        ("/", "namespace", "n" * 201),
    ):
        page = owner.open(path, **{name: value})
        assert (page.status, f"{name}: " in page.text) == (422, True)
    assert "no page at this address" in owner.http.get("/nowhere", headers={"Accept": "text/html"}).text
    assert owner.http.get("/v1/nowhere", headers={"Accept": "text/html"}).json["message"]


def test_a_finding_goes_from_the_report_to_the_inbox_is_accepted_and_undone(product, owner, doubted):
    report = owner.open("/")
    assert (report.all("//del"), report.all("//ins")) == (["1985"], ["1976"])
    assert report.all("//a[.='Firms.md, line 7']/@href") == [NOTE]

    inbox = report.follow("Answer 1 question")
    assert inbox.all("//figure//a/@href")[0].endswith("Q312#P571")
    assert inbox.all("//a[.='Firms.md, line 7']/@href") == [NOTE]
    accepted = inbox.press("Accept")
    assert "Nothing needs you" in accepted.text
    assert accepted.follow("Show it").all("//h1") == [RIGHT]
    assert "Accepted by owner" in accepted.follow("Answered").text
    assert "already answered" in inbox.press("Ignore").text

    assert "Change this?" in accepted.press("Undo").text
    assert product.memory(doubted)["status"] == "flagged"


@pytest.mark.slow
def test_each_other_ruling_does_what_its_button_says_and_can_be_undone(product, owner, doubted):
    confirmed = owner.open("/review").press("It was right")
    assert product.memory(doubted)["verdict"] == "verified"

    ignored = confirmed.press("Undo").press("Ignore")
    assert (product.memory(doubted)["status"], product.memory(doubted)["verdict"]) == ("active", "doubted")

    inbox = ignored.press("Undo")
    assert inbox.press("Save", text=" ").problems == ["Write what is right here first."]
    inbox.press("Save", text="Apple began\r\nin 1976.")
    assert product.memory(product.memory(doubted)["superseded_by"])["text"] == "Apple began\nin 1976."


@pytest.mark.parametrize(
    ("button", "statuses"),
    [
        ("Keep the later", ["superseded", "active"]),
        ("Keep the older", ["active", "retracted"]),
        ("Both are right", ["active", "active"]),
    ],
)
def test_a_conflict_shows_both_memories_and_keeps_the_chosen(product, owner, button, statuses):
    texts = ["The shed is green.", "Owls hoot at night."]
    ids = [product.add(text) for text in texts]
    product.dispute(*ids)

    inbox = owner.open("/review")
    assert inbox.all("//a[@class='said']") == texts
    inbox.press(button)
    assert [product.memory(id_)["status"] for id_ in ids] == statuses


def test_a_memorys_page_leads_from_its_prior_to_its_confidence(product, owner, doubted):
    product.configure(neo4j_browser_url="http://localhost:7474/browser/")
    page = Visitor(product).sign_in(product.key).open(f"/memories/{doubted}")

    end = f"{product.memory(doubted)['confidence']:.2f}"
    assert page.all("//ol[@class='waterfall']//span[@class='move']") == ["0.80", f"0.80 → {end}", end]
    starts, widths = (
        page.all(f"//svg[contains(@class, 'contradicts')]/rect[@class='span']/@{a}") for a in ("x", "width")
    )
    assert float(starts[0][:-1]) + float(widths[0][:-1]) == pytest.approx(80, abs=0.02)
    kinds = {name.split()[1] for name in page.all("//g[@data-id]/@class")}
    assert kinds == {"source", "evidence", "claim", "memory", "entity"}
    assert "Its sweep" in page.all("//ol[contains(@class, 'history')]")[0]
    assert "Change this?" in page.follow("Answer its question").text

    [link] = page.all("//a[.='Open in Neo4j Browser']/@href")
    [row, *_] = product.cypher(parse_qs(urlsplit(link).query)["arg"][0])
    assert row["memory"]["id"] == doubted


def test_a_memory_is_edited_retracted_and_restored_from_its_history(product, owner):
    memory_id = product.add("The shed is green.")
    edited = owner.open(f"/memories/{memory_id}").press("Save", text="The shed is blue.")
    assert (edited.all("//del"), edited.all("//ins")) == (["green"], ["blue"])

    assert edited.press("Retract").all("//button[.='Retract']") == []
    owner.open(f"/memories/{memory_id}").press("Undo")
    assert (product.memory(memory_id)["status"], product.memory(memory_id)["text"]) == ("active", "The shed is blue.")


@pytest.mark.slow
def test_search_warns_filters_and_leads_to_entities(product, owner, doubted):
    product.add("我的房租是三千元。")
    found = owner.open("/search", q="When did Apple start?")
    assert found.all("//a[@class='said']")[0] == WRONG
    assert (found.all("//mark"), "2 memories, best match first · 1 with your words" in found.text) == (["Apple"], True)
    assert found.all("//p[@class='caveat']")[0].startswith("Doubted")
    assert owner.open("/search", q="房租").all("//a[@class='said']")[0] == "我的房租是三千元。"
    assert owner.open("/search", verdict="doubted").all("//a[@class='said']") == [WRONG]
    assert "Nothing was found" in owner.open("/search", q='C++ "AND" *', origin="ai").text

    entities = owner.open("/entities", q="appl")
    assert entities.follow("Apple").all("//a[@class='said']") == [WRONG]


def test_long_lists_are_paged(product, owner):
    drafts = [{"text": f"Shelf {number} is full.", "thread": "stock"} for number in range(45)]
    product.call("POST", "/memories/batch", memories=drafts)
    for first in (owner.open("/search"), owner.open("/source", id="conversation:stock")):
        second = first.follow("Next")
        listed = first.all("//a[@class='said']") + second.all("//a[@class='said']")
        assert (listed, second.all("//a[@rel='next']")) == ([draft["text"] for draft in reversed(drafts)], [])
        assert second.follow("Previous").all("//a[@class='said']") == first.all("//a[@class='said']")
    assert "41–45 of 45 memories, newest first" in owner.open("/search", offset=40).text
    assert "1–20 of 45 memories, best match first" in owner.open("/search", q="shelf").text


@pytest.mark.slow
def test_distrusting_a_source_is_previewed_before_it_is_done(product, owner, doubted):
    source = owner.open("/sources").follow("wikidata.org")
    assert source.all("//a[@class='said']") == [WRONG]
    refused = source.press("Preview", trust="2")
    assert (refused.status, refused.problems, refused.typed("trust")) == (
        422,
        ["Give a number that is at most 1."],
        ["2"],
    )

    preview = source.press("Preview", trust="0")
    assert (preview.all("//a[@class='said']"), product.memory(doubted)["verdict"]) == ([WRONG], "doubted")
    preview.press("Set the weight")
    assert product.memory(doubted)["confidence"] == 0.8
    assert "0.00 set by you" in owner.open("/sources").text

    owner.open("/source", id="wikidata.org").press("Preview", trust="").press("Set the weight")
    assert product.memory(doubted)["verdict"] == "doubted"


@pytest.mark.slow
def test_a_sweep_is_started_once_watched_and_undone(product, closed_port):
    product.configure(worker_port=closed_port)
    memory_id, owner = product.add(WRONG), Visitor(product).sign_in(product.key)
    start = owner.open("/")
    waiting = start.press("Sweep now")
    assert ("Refresh" in waiting.reply.headers, "worker" in waiting.text) == (True, True)
    assert start.press("Sweep now").path == waiting.path

    product.services.sweeper().run(*sweeps.recent(product.graph, product.namespace, 2))
    assert "Completed" in owner.open("/sweeps").text
    preview = owner.open(waiting.path).press("Undo this sweep")
    assert product.memory(memory_id)["verdict"] == "doubted"
    assert "was undone" in preview.press("Undo it").text
    assert product.memory(memory_id)["confidence"] == 0.8


def test_the_report_points_to_a_sweep_that_failed(product, owner):
    sweep = request_sweep(product.graph, product.namespace)
    sweeps.update(product.graph, sweep, state="failed", error="The disk is full.", finished_at=now())
    assert "The disk is full." in owner.open("/").follow("See why").text


def test_the_ledger_shows_what_was_sent_and_for_which_memory(product, owner):
    page = owner.open(f"/memories/{product.add(WRONG)}")
    claim_id = page.all("//section/@id")[0].removeprefix("claim-")
    for source, claim_ids in (("wikipedia", [claim_id]), ("gdelt", [])):
        sent = {"source": source, "method": "GET", "url": f"https://{source}.test/?q=%E6%88%BF", "at": now()}
        GraphLedger(product.graph).open(Sending(namespace=product.namespace, claim_ids=claim_ids, **sent))

    ledger = page.follow("What was sent out")
    assert (ledger.all("//p[@class='sent']"), WRONG in ledger.text) == (["GET https://wikipedia.test/?q=房"], True)
    assert len(ledger.follow("Show all").all("//p[@class='sent']")) == 2


def test_browsers_files_are_served_and_only_an_admin_of_all_is_linked_to_it(product, issue):
    product.configure(neo4j_browser_url="http://localhost:7474/browser/")
    owner, admin = (Visitor(product).sign_in(key) for key in (product.key, issue("admin", product.namespace)))
    assert len(owner.open("/browser").all("//a[starts-with(@href, 'http://localhost:7474')]")) == 16
    assert "localhost:7474" not in admin.open("/browser").reply.text

    packed = zipfile.ZipFile(io.BytesIO(owner.http.get(owner.address("/browser/nightproof-favourites.zip")).data))
    assert [product.namespace in packed.read(name).decode() for name in packed.namelist()] == [True] * 15
    assert "node.Memory" in owner.http.get("/browser/nightproof.grass").text


def test_the_browser_page_says_where_the_password_is_and_does_not_show_it(product, owner):
    settings = product.services.settings
    assert "NIGHTPROOF_NEO4J_PASSWORD" in owner.open("/browser").text
    password = settings.neo4j_password.get_secret_value()
    (settings.home / "credentials.json").write_text(json.dumps({"api_key": "k", "neo4j_password": password}))
    page = owner.open("/browser")
    assert f"neo4j_password in {settings.home / 'credentials.json'}" in page.text
    assert password not in page.all("//main//code")


def test_a_source_counts_the_memories_that_its_evidence_bears_on(product, owner, doubted):
    def counts():
        row = owner.open("/sources").all("//tr[contains(., 'wikidata.org')]/td[@data-label]")
        [listed] = product.call("GET", "/sources", kind="knowledge_base")["results"]
        return row, listed["memories"], len(owner.open("/source", id="wikidata.org").all("//a[@class='said']"))

    assert counts() == (["1", "1"], 1, 1)
    owner.open("/").follow("Sweep of").press("Undo this sweep").press("Undo it")
    assert counts() == (["0", "0"], 0, 0)


@pytest.mark.slow
def test_terms_of_art_stand_only_under_details(product, owner):
    memory_id = product.add(WRONG, origin="external")
    product.sweep()
    pages = [owner.open("/review"), owner.open(f"/memories/{memory_id}")]
    assert "one source, or of copies of it" in pages[0].text
    assert "log-odds" in pages[1].all("//ol[@class='waterfall']//details")[0]
    pages[0].press("It was right")
    pages += [owner.open(path) for path in ("/", "/sources", f"/memories/{memory_id}")]
    replaced = product.add("Microsoft was founded in 1991.")
    product.sweep()
    owner.open("/review", memory=replaced).press("Accept")
    pages.append(owner.open("/search", q="Microsoft", status="superseded"))
    shown = " ".join(
        text for page in pages for text in page.all("//main//text()[not(ancestor::details[@class='hint'])]")
    )
    assert [term for term in ("source family", "log-odds", "NLI", "user:owner") if term in shown] == []
    assert "The owner’s answers" in shown


def test_a_refused_answer_stays_in_its_question_as_it_was_typed(product, owner, doubted):
    inbox, long = owner.open("/review"), "Apple began. " * 2000
    refused = inbox.press("Save", text=long)
    assert (refused.problems, refused.typed("text")) == (["This is too long. Keep it to 20,000 characters."], [long])
    assert refused.press("Save", text=RIGHT).path == "/review"
    assert inbox.press("Save", text="Apple began then.").all("//p[@class='said']") == ["Apple began then."]


def test_an_entity_shows_a_type_only_where_its_name_bears_it_out(product, owner):
    product.add("I like Kafka a lot. Robert Lind works at the European Space Agency.")
    assert product.call("GET", "/entities", query="Kafka")["results"][0]["type"] == "person"
    assert sorted(owner.open("/entities").all("//ul[@class='tiles']/li")) == [
        "European Space Agency Organisation, 1 memory",
        "Kafka 1 memory",
        "Robert Lind Person, 1 memory",
    ]
    assert owner.open("/entities", type="person").all("//ul[@class='tiles']//b") == ["Robert Lind"]


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        (
            "When was the café founded?",
            "The Cafe's founding <b>",
            "The <mark>Cafe</mark>&#39;s <mark>founding</mark> &lt;b&gt;",
        ),
        ("房租", "我的房租是三千元。", "我的<mark>房租</mark>是三千元。"),
        ("owls", "word " * 100 + "owl", "…" + "word " * 15 + "<mark>owl</mark>"),
    ],
)
def test_the_words_asked_for_are_marked_in_any_form_and_kept_in_view(query, text, marked):
    assert highlighted(text, read_question(query, now()).terms) == marked


def test_neighbouring_changed_words_are_shown_as_one_change():
    pieces = in_runs(diff("Ask Ann Lee or me at 9.", "Ask Bo Chan or me at 10."))
    assert [piece.text for piece in pieces] == ["Ask ", "Ann Lee", "Bo Chan", " or me at ", "9", "10", "."]
