from pathlib import Path

import pyoxigraph
import pytest

from retrievers.sources.dbpedia import DBpedia
from tests.remote_host import Answer, cleared


def evaluate(request):
    store = pyoxigraph.Store()
    store.load(path=Path(__file__).with_name("dbpedia.ttl"))
    return store.query(request.parameters["query"]).serialize(format=pyoxigraph.QueryResultsFormat.JSON)


@pytest.mark.parametrize("name", ["Velm Bridge", 'The "Old" Crossing'])
def test_mapped_statements_become_sentences_without_unitless_numbers(host, context, name):
    host.serve("/", evaluate)
    first, second = DBpedia(context(dbpedia_url=host.url)).find([cleared(name), cleared(name, "crosses")])
    assert first.findings[0].text.splitlines() == [
        "The building start date of Velm Bridge is 1927.",
        "The crosses of Velm Bridge is Velm (river).",
        "The number of lanes of Velm Bridge is 4.",
        "The opening date of Velm Bridge is 12 April 1931.",
    ]
    assert (second, len(host.received)) == (first, 1)


def test_a_result_that_virtuoso_cut_short_is_partial(host, context):
    host.serve("/", lambda request: Answer(evaluate(request), headers={"X-SQL-State": "S1TAT"}))
    assert DBpedia(context(dbpedia_url=host.url)).find([cleared()])[0].state == "partial"
