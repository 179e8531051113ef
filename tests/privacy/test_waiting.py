"""Names wait, and are decided on, through the real sweep. Only the remote host is played."""

from urllib.parse import unquote_plus

import pytest

from tests.name_list import name_list
from tests.remote_host import RemoteHost
from tests.sweep.test_news import empty_wikidata
from tests.web.pages.visitor import Visitor

OBSCURE, COLLEAGUE = "Hedda Lindqvist was born in 1871.", "Ansgar Threlfall was born in 1987."


@pytest.fixture
def sent(product):
    """After a first sweep with no list. Gives all that the search engine has been sent."""
    with RemoteHost() as host:
        host.serve("/search", {"results": []})
        product.configure(online=True, sources="searxng", searxng_url=host.url, public_names="off")
        product.add(OBSCURE)
        product.add(COLLEAGUE)
        product.sweep()
        yield lambda: unquote_plus(repr(host.received))


def waiting(product):
    return [each["name"] for each in product.call("GET", "/privacy/names")["results"]]


def test_the_report_counts_the_names_and_the_next_sweep_sends_only_the_approved(product, sent):
    report = product.sweep(everything=True)
    assert (sent(), report["waiting_names"], waiting(product)) == ("[]", 2, ["Ansgar Threlfall", "Hedda Lindqvist"])
    assert "only approved names" in report["sweep"]["notices"][0]
    assert [gap["count"] for gap in report["not_checked"] if "not known to be public" in gap["reason"]] == [2]

    assert product.request("POST", "/privacy/names", approve=["Ivo"], refuse=["ivo"]).status_code == 422
    rules = product.call("POST", "/privacy/names", approve=["Hedda Lindqvist"], refuse=["Ansgar Threlfall"])["results"]
    assert product.sweep()["waiting_names"] == 0
    assert ("Hedda Lindqvist" in sent(), "Threlfall" in sent()) == (True, False)

    product.call("DELETE", f"/privacy/rules/{rules[1]['id']}")
    assert waiting(product) == ["Ansgar Threlfall"]


def test_a_list_that_comes_later_frees_its_names_and_a_forgotten_name_is_gone(product, sent, tmp_path):
    product.configure(public_names=name_list(tmp_path, "Hedda Lindqvist"))
    assert product.sweep()["sweep"]["notices"] == []
    [left] = product.call("GET", "/privacy/names")["results"]
    assert ("Hedda Lindqvist" in sent(), left["example"]) == (True, COLLEAGUE)
    product.call("DELETE", f"/memories/{left['memory_id']}")
    assert "Threlfall" not in product.everything()


def test_names_are_decided_together_on_the_page_and_in_the_terminal(product, sent, local):
    assert "2 names wait" in local("report").out
    assert COLLEAGUE in " ".join(local("privacy", "names").out.split())

    page = Visitor(product).sign_in(product.key).open("/").follow("2 names wait")
    page = page.press(
        "Approve the ticked, refuse", name="Hedda Lindqvist", shown=page.all("//input[@name='shown']/@value")
    )
    assert "No name waits" in page.text
    rules = local("privacy", "--json").data["results"]
    assert [(each["kind"], each["value"]) for each in rules] == [
        ("approved", "Hedda Lindqvist"),
        ("refused", "Ansgar Threlfall"),
    ]

    local("privacy", "remove", rules[1]["id"])
    assert local("privacy", "approve", "--all").out == "Approved 1 name: Ansgar Threlfall.\n"
    local("privacy", "refuse", "Ansgar Threlfall", "Hedda Lindqvist")
    assert [each["kind"] for each in local("privacy", "--json").data["results"]] == ["refused"] * 2
    assert local("privacy", "approve").status == 2


def test_a_key_that_may_only_write_approves_nothing(product):
    key = product.call("POST", "/keys", name=product.namespace, role="write", namespace=...)["key"]
    assert product.request("POST", "/privacy/names", key=key, approve=["Ivo"]).status_code == 403
    assert product.request("POST", "/privacy/rules", key=key, kind="approved", value="Ivo").status_code == 422


def test_an_unlisted_surname_is_looked_for_without_being_sent(product):
    with RemoteHost() as host:
        host.serve("/sparql", empty_wikidata)
        product.configure(online=True, sources="wikidata", wikidata_url=f"{host.url}/sparql")
        product.add("Tarkovsky was born in 1932.")
        [gap] = product.sweep()["not_checked"]
    assert (bool(host.received), "Tarkovsky" in repr(host.received)) == (True, False)
    assert ("not known to be public" in gap["reason"], waiting(product)) == (True, ["Tarkovsky"])
