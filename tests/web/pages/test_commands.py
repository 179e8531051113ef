"""The commands that lead to the pages and to the graph."""

import json
import sys
import webbrowser

import pytest
import requests

from app.cli.banner import print_banner
from app.cli.main import run
from app.runtime.home import Service


@pytest.fixture
def nightproof(product, url, monkeypatch, capsys):
    for name, value in {"URL": url, "API_KEY": product.key, "NAMESPACE": product.namespace}.items():
        monkeypatch.setenv(f"NIGHTPROOF_{name}", value)
    return lambda *arguments: (run(arguments), *capsys.readouterr())


def test_open_hands_the_browser_a_link_that_signs_in(product, nightproof, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    assert (nightproof("open", "--print")[0], opened) == (0, [])

    _, out, err = nightproof("open")
    assert (out.split(), product.key in out, "Open the link yourself" in err) == (opened, False, True)
    assert "<h1>Morning report" in requests.get(opened[0], timeout=60).text


def test_the_banner_shows_such_a_link_to_a_terminal_and_not_to_a_log(product, url, monkeypatch, capsys):
    settings = product.services.settings
    service = Service(home=settings.home, url=url, key=product.key, neo4j_url="", neo4j_browser_url=None, chroma_url="")
    print_banner(service, settings)
    logged = capsys.readouterr().out
    assert ("nightproof open" in logged, "ticket=" in logged) == (True, False)

    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    print_banner(service, settings)
    assert f"{url}/login?ticket=" in capsys.readouterr().out


def test_cypher_prints_rows_paths_and_saved_queries(product, nightproof):
    product.call("POST", "/memories", text="Owls hoot.", thread="birds")
    path = nightproof("cypher", "MATCH p = (:Source {namespace: $namespace})<--() RETURN p")[1]
    assert "(:Source birds)<-[:DERIVED_FROM]-(:Memory Owls hoot.)" in path
    assert json.loads(nightproof("cypher", "RETURN $a, $b", "-p", "a=1", "-p", "b:=1", "--json")[1])["rows"] == [
        ["1", 1]
    ]
    assert "Owls hoot." in nightproof("cypher", "--saved", "why_do_i_believe_this", "-p", "words=owls")[1]
    assert "open_contradictions" in nightproof("cypher", "--list")[1]
    assert "Cut off after 1 row" in nightproof("cypher", "UNWIND [1, 2] AS n RETURN n", "--limit", "1")[2]

    status, _, err = nightproof("cypher", "MATCH (n {namespace: $namespace}) DETACH DELETE n")
    assert (status, "may only read" in err) == (1, True)
