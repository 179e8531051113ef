import pytest

from app.domain.evidence import Evidence, Judgement
from app.domain.identity import now
from app.domain.revisions import Change
from app.store import evidence
from app.store.ledger import GraphLedger
from app.web.pages.guard import is_linkable
from retrievers.http.outbound import Sending
from tests.web.pages.visitor import Seen, files

MARKUP = "\"'></textarea></title><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"
SCRIPT_URL = "javascript:alert(1)"


@pytest.mark.parametrize(
    "url",
    [
        SCRIPT_URL,
        " javascript:alert(1)//https://site.test",
        "java\nscript:alert(1)",
        "data:text/html,x",
        "file:///notes/a.md",
        "//site.test",
        "https:/logout",
        "obsidian://new?file=a&content=b&overwrite",
        "",
        None,
    ],
)
def test_other_addresses_stay_text(url):
    assert not is_linkable(url)


@pytest.mark.parametrize("url", ["https://site.test/房", "HTTP://site.test", "obsidian://open?vault=a&file=b"])
def test_web_and_note_addresses_become_links(url):
    assert is_linkable(url)


def test_markup_in_any_field_stays_text_on_every_page(product, owner):
    product.namespace = owner.namespace = product.namespace + MARKUP
    fields = {"speaker": MARKUP, "thread": MARKUP, "source": MARKUP, "tags": [MARKUP], "link": SCRIPT_URL}
    memory_id = product.add(f"Apple was founded in 1985. {MARKUP}", metadata={"note": MARKUP, "line": MARKUP}, **fields)
    claim_id = product.call("GET", f"/memories/{memory_id}/explain")["claims"][0]["id"]
    quote = Evidence(quote=MARKUP, url=SCRIPT_URL, title=MARKUP, source=MARKUP, retriever=MARKUP)
    judgement = Judgement(evidence=quote, stance="contradicts", judge="nli", score=0.99, reason=MARKUP)
    evidence.add(product.graph, product.namespace, [(claim_id, judgement)], Change(cause="Found."))
    sent = {"source": MARKUP, "method": "GET", "url": SCRIPT_URL, "body": MARKUP}
    GraphLedger(product.graph).open(Sending(namespace=product.namespace, claim_ids=[claim_id], at=now(), **sent))
    product.sweep()

    unknown = owner.address("/source", id=MARKUP * 2)
    seen, waiting = (
        {},
        [owner.address("/"), owner.address("/search", q=MARKUP), unknown],
    )
    while waiting:
        address = waiting.pop().partition("#")[0]
        if address.startswith("/") and address not in seen and not address.startswith("/browser/"):
            seen[address] = page = Seen(owner, owner.http.get(address))
            waiting += page.all("//main//a/@href | //nav//a/@href")

    assert sum(MARKUP in page.text for page in seen.values()) >= 8
    for address, page in seen.items():
        assert page.status == (404 if address == unknown else 200), address
        assert page.all("//script[not(@src)] | //main//img | //main//script | //@onerror | //@style") == []
        assert not [link for link in page.all("//@href | //@data-href") if link.startswith("javascript")]


def test_a_secret_is_masked_in_lists_and_shown_on_its_own_page(product, owner):
    product.add("The wifi password is hunter2hunter2.")
    for listed in (owner.open("/search"), owner.open("/search", q="wifi")):
        assert "hunter2" not in listed.reply.text
    assert "hunter2" in listed.follow("[secret]").text


def test_secrets_stay_masked_and_markup_stays_text_where_memories_come_and_go(product, owner, worker):
    text = "Owls <img src=x onerror=alert(1)> hoot. The wifi password is hunter2hunter2."
    added = owner.open("/add").press("Remember", text=text)
    pages = [
        added,
        added.follow("Show it").press("Forget"),
        owner.open("/check").press("Check it", text=text).result(),
        owner.open("/documents").press("Add", text=text),
        owner.open("/import").press("Import the files", files=files(**{"<img src=x onerror=a>_pdf": text})).result(),
        owner.open("/add").press("Remember", text=MARKUP, speaker=MARKUP, at=MARKUP),
    ]
    assert [page.status for page in pages] == [200, 200, 200, 200, 422, 422]
    assert ["[secret]" in page.text and "<img src=x" in page.text for page in pages[1:3]] == [True, True]
    assert pages[-1].typed("text") == pages[-1].typed("speaker") == [MARKUP]
    for page in pages:
        assert "hunter2" not in page.reply.text
        assert page.all("//main//img | //main//script | //@onerror") == []
