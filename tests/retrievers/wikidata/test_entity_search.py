import pytest

from retrievers.errors import SourceError
from retrievers.wikidata.entity_search import EntitySearch
from tests.remote_host import cleared


def items(context, name="velm", **settings):
    built = context(**settings)
    return EntitySearch(built.settings, built.http).items(name, [cleared()])


def test_only_whole_names_match(host, context):
    host.serve("/", {"search": [{"id": "Q1", "match": {"text": "Velmont"}}, {"id": "Q2", "match": {"text": "Velm"}}]})
    assert items(context, wikidata_api_url=host.url) == ["Q2"]


def test_an_own_endpoint_keeps_it_from_the_public_host(host, context):
    assert items(context, wikidata_url=host.url) == []
    assert host.received == []


def test_recorded_replies_are_read(host, context, recorded):
    host.serve("/", recorded("wikidata-api/error_maxlag.json"), recorded("wikidata-api/wbsearchentities_ok.json"))
    assert items(context, "abc", wikidata_api_url=host.url)
    host.serve("/", recorded("wikidata-api/error_no_such_entity.json"))
    with pytest.raises(SourceError):
        items(context, wikidata_api_url=host.url)
