"""The main paths in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from app.domain.evidence import Evidence, Judgement
from app.domain.revisions import Change
from app.store import evidence
from tests.remote_host import RemoteHost

pytestmark = pytest.mark.slow
WRONG, RIGHT = "Apple was founded in 1985.", "Apple was founded in 1976."

CLIPPED_OR_BROKEN = """() => {
  const found = [...document.querySelectorAll("nav a")]
    .filter((a) => a.getBoundingClientRect().right > innerWidth || a.scrollWidth > a.clientWidth + 1)
    .map((a) => a.textContent);
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.closest("svg, code, .unseen")) continue;
    for (const word of texts.currentNode.data.matchAll(/(?<!\\S)[A-Za-z.]{2,24}(?!\\S)/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) found.push(word[0]);
    }
  }
  return found;
}"""


@pytest.fixture
def visit(window, product, url):
    """Signs in by the form. A script's error, a dialog or a breach of the policy fails the test."""
    troubles = []

    def visit(**options):
        page = window(**options)
        page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
        page.goto(f"{url}/?namespace={product.namespace}")
        page.get_by_label("API key").fill(product.key)
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("Morning report")
        page.wait_for_load_state()
        return page

    yield visit
    assert [each for each in troubles if "status of 422" not in str(each)] == []  # That of a refused form.


def press(page, key):
    """A key that loads another page."""
    with page.expect_event("load"):
        page.keyboard.press(key)


def go(page, name):
    with page.expect_event("load"):
        page.get_by_role("link", name=name).first.click()


def test_the_inbox_is_worked_by_keyboard(product, visit):
    for text in (WRONG, "Microsoft was founded in 1991.", "Albert Einstein was born in Vienna."):
        product.add(text)
    product.sweep()
    first, second, third = (question["memory_id"] for question in product.questions())
    page = visit()
    go(page, "Answer 3 questions")

    page.keyboard.type("jjjk")
    page.keyboard.press("Control+a")
    press(page, "a")
    assert [product.memory(id_)["status"] for id_ in (first, second, third)] == ["flagged", "superseded", "flagged"]
    expect(page.locator(".current a.said")).to_have_attribute(
        "href", re.compile(rf"/memories/{third}\?namespace={product.namespace}$")
    )
    press(page, "u")
    assert product.memory(second)["status"] == "flagged"
    expect(page.locator(".question:focus a.said")).to_have_attribute("href", re.compile(f"/memories/{second}"))
    press(page, "a")
    assert [product.memory(id_)["status"] for id_ in (first, second, third)] == ["flagged", "superseded", "flagged"]
    press(page, "u")

    page.keyboard.type("kke")
    page.keyboard.press("Control+a")
    page.keyboard.type("A jackal is a canid.")
    press(page, "Control+Enter")
    assert product.memory(product.memory(first)["superseded_by"])["text"] == "A jackal is a canid."

    press(page, "c")
    press(page, "Enter")
    expect(page.locator("h1")).to_have_text(product.memory(third)["text"])
    go(page, "Review")
    press(page, "i")
    expect(page.locator("main")).to_contain_text("Nothing needs you")


def test_search_leads_to_a_graph_that_can_be_traced_dragged_and_zoomed(product, visit):
    product.add("Marie Curie was born in Warsaw. Apple was founded in 1985.")
    product.sweep()
    page = visit()
    press(page, "/")
    page.get_by_role("searchbox").fill("apple")
    press(page, "Enter")
    go(page, "Apple was founded")

    quote = page.locator(".node.evidence", has_text="inception")
    quote.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".node.claim.faded")).to_contain_text("Curie")
    assert page.locator(".inspector a").get_attribute("href").endswith("Q312#P571")

    edge, box = page.locator(".edge.contradicts path"), quote.bounding_box()
    drawn = edge.get_attribute("d")
    quote.hover()
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 - 40, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
    assert (quote.bounding_box()["x"] < box["x"] - 30, edge.get_attribute("d") != drawn) == (True, True)
    page.get_by_label("Zoom in").click()
    assert quote.bounding_box()["width"] > box["width"] * 1.2
    page.get_by_role("button", name="Reset").click()
    assert (edge.get_attribute("d"), page.locator(".faded").count()) == (drawn, 0)


def test_stored_markup_and_script_addresses_do_nothing(product, visit):
    markup = "<img src=x onerror=alert(1)>"
    memory_id = product.add(f"Owls hoot. {markup}", link="javascript:alert(1)")
    claim_id = product.call("GET", f"/memories/{memory_id}/explain")["claims"][0]["id"]
    quote = Evidence(quote=markup, title=markup, url="javascript:alert(1)", source="site.test", retriever="brave")
    judgement = Judgement(evidence=quote, stance="supports", judge="nli", score=0.9)
    evidence.add(product.graph, product.namespace, [(claim_id, judgement)], Change(cause="Found."))
    page = visit()
    go(page, "Search")
    go(page, "Owls hoot")

    page.locator(".node.evidence").click()
    expect(page.locator(".inspector [data-part=text]")).to_have_text(markup)
    assert page.locator("main img, [href^=javascript], .inspector a:visible").count() == 0


def test_no_page_is_wider_than_a_phone_and_dark_is_dark(product, visit):
    product.add(f"{WRONG} See https://site.test/{'long' * 60}", thread="t" * 150)
    product.add("Maren Oberhofstadterhausen lives in Massachusetts.", source="Correspondence.md")
    product.sweep()
    page = visit(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")
    path = [
        "Review",
        "Apple was",
        "Entities",
        "Apple",
        "Sources",
        "wikidata.org",
        "Sweeps",
        "Privacy",
        "Names",
        "Decided",
        "Ledger",
        "Add",
        "Import",
        "Document",
        "Check",
        "Search",
        "Report",
    ]
    for name in path:
        go(page, name)
        assert page.locator("html").bounding_box()["width"] == 360
        assert page.locator("html").evaluate("html => html.scrollWidth") == 360, name
        assert page.evaluate(CLIPPED_OR_BROKEN) == [], name
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 21, 30)")


def test_on_a_phone_the_toast_never_covers_a_text_box(product, visit):
    for text in (WRONG, "Microsoft was founded in 1991."):
        product.add(text)
    product.sweep()
    page = visit(viewport={"width": 360, "height": 420}, has_touch=True)
    go(page, "Review")
    press(page, "i")
    expect(page.locator(".toast")).to_be_in_viewport()
    page.get_by_text("Write it myself").tap()
    expect(page.locator(".toast")).to_be_hidden()

    go(page, "Add")
    page.get_by_label("What should be remembered?").fill("Owls hoot.")
    press(page, "Control+Enter")
    toast, box = page.locator(".toast").bounding_box(), page.locator("textarea").bounding_box()
    assert toast["y"] + toast["height"] <= box["y"]


def test_an_empty_store_is_filled_checked_and_emptied_with_the_browser_alone(product, visit, worker, tmp_path):
    (tmp_path / "Vault").mkdir()
    (tmp_path / "Vault" / "Firms.md").write_text(WRONG)
    (tmp_path / "birds.csv").write_text("text\nOwls hoot.\n")
    page = visit()
    go(page, "Import your notes")
    page.get_by_label("Its path").fill(str(tmp_path / "Nowhere"))
    press(page, "Enter")
    expect(page.get_by_label("Its path")).to_be_focused()
    expect(page.get_by_label("Its path")).to_have_accessible_description(re.compile("no such folder"))
    page.get_by_label("Its path").fill(str(tmp_path / "Vault"))
    press(page, "Enter")
    expect(page.locator("main")).to_contain_text("1 still to be read")
    product.analyse()
    expect(page.locator("main")).not_to_contain_text("still to be read")

    go(page, "Import more")
    page.locator("[type=file]").set_input_files(tmp_path / "birds.csv")
    page.get_by_role("button", name="Import the files").click()
    expect(page.locator("h1")).to_have_text("Imported")
    product.analyse()
    assert product.texts() == [WRONG, "Owls hoot."]

    go(page, "Add")
    go(page, "Check")
    page.get_by_label("Paste").fill(WRONG)
    press(page, "Control+Enter")
    expect(page.locator("ins")).to_have_text("1976")

    go(page, "Search")
    go(page, "Owls hoot")
    page.get_by_role("button", name="Forget").click()
    page.get_by_role("button", name="Forget for good").click()
    expect(page.locator(".toast")).to_contain_text("Forgot 1 memory")
    assert product.texts() == [WRONG]


def drop(page, name, content):
    """As a user drops a file on Browser's window."""
    wrap = "([name, bytes]) => { const d = new DataTransfer(); d.items.add(new File([new Uint8Array(bytes)], name)); "
    carried = {"dataTransfer": page.evaluate_handle(wrap + "return d }", [name, list(content)])}
    for event in ("dragenter", "drop"):
        page.get_by_test_id("main").dispatch_event(event, carried)


def test_a_memorys_link_opens_its_query_in_neo4j_browser_which_asks_no_outside_host(product, servers, window, url):
    [setting] = product.cypher("SHOW SETTINGS 'server.http.advertised_address' YIELD value")
    product.configure(neo4j_browser_url=f"http://{setting['value']}/browser/")
    product.namespace += " R&D's #1"
    memory_id = product.add(WRONG)
    product.sweep()
    pages = window()
    pages.goto(url + product.call("POST", "/logins")["path"])
    go(pages, "Apple was founded")
    assert memory_id in pages.url
    with pages.context.expect_page() as opened:
        pages.get_by_role("link", name="Open in Neo4j Browser").click()
    browser = opened.value

    browser.get_by_test_id("password").fill(servers.neo4j_password)
    browser.get_by_test_id("connect").click()
    expect(browser.get_by_test_id("stream")).to_contain_text("You are connected")
    for name in ("nightproof.grass", "nightproof-favourites.zip"):
        drop(browser, name, pages.request.get(f"{pages.url.partition('/memories')[0]}/browser/{name}").body())
        expect(browser.get_by_test_id("stream")).to_contain_text("node.Memory")
    browser.get_by_test_id("editor-Run").click()
    expect(browser.locator("g.node", has=browser.locator("circle[fill='#3f4c9c']"))).to_contain_text("Apple")
    expect(browser.locator("g.relationship", has_text="CONTRA")).to_have_count(1)

    browser.get_by_test_id("navigationFavorites").click()
    browser.get_by_text("Nightproof", exact=True).click()
    expect(browser.get_by_text("Open contradictions")).to_be_visible()


def test_a_plain_address_finds_the_login_and_another_port_gets_only_a_useless_cookie(visit, product, url):
    page, plain = visit(), f"{url}/ledger?namespace={product.namespace}"
    rooted = page.url
    with RemoteHost() as other:
        cookies = []
        other.serve("/", lambda request: cookies.append(request.headers["Cookie"]) or {})
        tab = page.context.new_page()
        tab.goto(other.url)
        assert tab.evaluate("localStorage.length") == 0
    assert (
        "<h1>Sign in"
        in product.app.test_client(use_cookies=False)
        .get("/ledger", headers={"Cookie": cookies[0]}, follow_redirects=True)
        .text
    )

    page.goto(plain, wait_until="commit")
    expect(page.locator("h1")).to_have_text("Ledger")
    page.locator("details.menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("h1")).to_have_text("Sign in")
    for address in (plain, rooted):
        page.goto(address)
        expect(page.locator("h1")).to_have_text("Sign in")
