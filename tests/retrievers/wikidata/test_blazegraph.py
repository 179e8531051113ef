"""The engine of query.wikidata.org, on a slice so large that a query which scans it times out."""

from dataclasses import replace

import pytest

from retrievers.sources import wikidata
from tests.remote_host import cleared, local_context

pytestmark = pytest.mark.slow
EVERY_KIND = frozenset(("date", "quantity", "item"))


@pytest.fixture
def blazegraph(shared, monkeypatch):
    monkeypatch.syspath_prepend(shared / "acceptance")
    from harness import blazegraph

    with blazegraph() as url:
        yield url


def test_every_shape_of_query_is_answered(blazegraph, embedder, tmp_path):
    retriever = wikidata.build(replace(local_context(tmp_path, wikidata_url=blazegraph), embed=embedder))
    queries = [
        cleared("Estonia", "capital", value_kinds=EVERY_KIND, value_name="Tallinn"),
        cleared("Einstein", "born in", value_kinds=EVERY_KIND),
        cleared("哥白尼", "生于", value_kinds=EVERY_KIND, language="zh"),
    ]

    capital, surname, chinese = ([each.text for each in outcome.findings] for outcome in retriever.find(queries))

    assert any(text.startswith("Estonia, capital: Tallinn") for text in capital)
    assert "Albert Einstein, date of birth: 14 March 1879" in surname
    assert any("1473" in text for text in chinese)
