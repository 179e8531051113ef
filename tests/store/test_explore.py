import re
import tomllib
from importlib.resources import files
from urllib.parse import parse_qs, urlsplit

import pytest

from app.domain.identity import now
from app.store import explore
from app.store.ledger import GraphLedger
from retrievers.http.outbound import Sending

WRONG = "Apple was founded in 1985."
# For each saved query, something that it must find in the demo's graph.
FINDS = {
    "why_do_i_believe_this": "inception",
    "all_about_an_entity": "Marie Curie was born in Warsaw in 1867.",
    "open_contradictions": WRONG,
    "weakest_subgraphs": "Albert Einstein",
    "what_rests_on_this_source": "Canberra is the capital of Australia.",
    "what_changed_last_night": WRONG,
    "open_questions": "Apple was founded in 1976.",
    "what_replaced_what": "I live in Leeds.",
    "history_of_a_memory": "doubted",
    "unverified_from_assistants": "Lisbon has more tram lines than Porto.",
    "verified_by_one_source": "Canberra",
    "sources_at_a_glance": "wikidata.org",
    "claims_without_evidence": "Kestrel Point",
    "what_left_the_machine": "https://source.test/",
    "what_is_stored": "Memory",
}


def sample(kind):
    return tomllib.loads(files("app.demo").joinpath("sample", f"{kind}.toml").read_text("utf-8"))[kind]


def as_in_browser(product, query, **inputs):
    return product.cypher(query.filled({"namespace": product.namespace} | inputs))


def test_every_saved_query_is_explained_and_runs_on_an_empty_namespace(product):
    assert [query.name for query in explore.saved_queries()] == list(FINDS)
    for query in explore.saved_queries():
        assert (bool(query.explanation), as_in_browser(product, query)) == (True, []), query.name


@pytest.mark.slow
def test_every_saved_query_finds_its_answer_in_the_demos_graph(product):
    product.call("POST", "/documents/batch", documents=sample("documents"))
    product.call("POST", "/memories/batch", memories=sample("memories"))
    product.analyse()
    product.sweep(everything=True)
    sent = {"source": "wikipedia", "method": "GET", "url": "https://source.test/", "at": now()}
    GraphLedger(product.graph).open(Sending(namespace=product.namespace, claim_ids=[], **sent))

    for query in explore.saved_queries():
        assert FINDS[query.name] in str(as_in_browser(product, query)), query.name
        assert FINDS[query.name] in str(product.call("POST", "/cypher", saved=query.name)["rows"]), query.name
        assert as_in_browser(product, query, namespace=f"{product.namespace}-empty") == [], query.name


@pytest.mark.parametrize("words", ["O'Neil", "a\\", "\\u0027", "R&D #1 100%", "two\nlines", "$x `y` // z", "房租"])
def test_any_input_stays_text_on_its_way_through_a_link(product, words):
    memory_id = product.call("POST", "/memories", text=f"See {words} here.")["id"]
    query = explore.saved_query("why_do_i_believe_this").filled({"namespace": product.namespace, "words": words})
    link = explore.browser_link("http://localhost:7474/browser/", "bolt://me:secret@localhost:7687", "neo4j", query)

    assert "secret" not in link
    assert [row["memory"]["id"] for row in product.cypher(parse_qs(urlsplit(link).query)["arg"][0])] == [memory_id]


def test_the_style_names_only_labels_and_edges_that_the_queries_use():
    cypher = "".join(path.read_text("utf-8") for path in files("cypher").iterdir() if path.name.endswith(".cypher"))
    styled = set(re.findall(r"^(?:node|relationship)\.(\w+) \{", explore.style().decode(), re.MULTILINE))
    assert {"Memory", "Claim", "Evidence", "Entity", "Source", "SUPPORTS", "CONTRADICTS"} <= styled
    assert styled <= set(re.findall(r"[:|](\w+)", cypher))
