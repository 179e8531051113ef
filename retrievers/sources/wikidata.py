"""Wikidata's statements, from a SPARQL endpoint."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlsplit

from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Tier
from retrievers.http.sparql import Endpoint
from retrievers.wikidata.entity_search import EntitySearch
from retrievers.wikidata.queries import fetch
from retrievers.wikidata.reader import Reader
from retrievers.wikidata.snapshot import Snapshot

PUBLIC_ENDPOINT = "https://query.wikidata.org/sparql"
_PUBLIC_HOSTS = ("query.wikidata.org", "query-next.wikidata.org", "qlever.dev")
_TIMEOUT_S = 65.0
"""A little over Blazegraph's own limit, so that its answer is heard."""


class Wikidata:
    name = "wikidata"
    tier: Tier = "knowledge"
    remote = True

    def __init__(self, context: Context) -> None:
        own_url = context.settings.wikidata_url
        # Wikimedia allows ten requests a minute to an agent that names no contact.
        per_minute = 30 if context.settings.contact else 10
        shared = own_url is None or urlsplit(own_url).hostname in _PUBLIC_HOSTS
        self.policy = Policy(self.name, per_minute=per_minute if shared else None, bursts=True, timeout_s=_TIMEOUT_S)
        search = EntitySearch(context.settings, context.http)
        endpoint = Endpoint(own_url or PUBLIC_ENDPOINT, context.http, self.policy)
        self.reader = Reader(partial(fetch, endpoint.select), context.embed, search)

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        return self.reader.find(queries)


def build(context: Context) -> Wikidata:
    return Wikidata(context)


def official_websites(context: Context, queries: Sequence[Query]) -> list[str | None]:
    """Each subject's official website, from the snapshot or else the endpoint. Raises `SourceError`."""
    snapshot = Snapshot(context.home)
    sites = Reader(snapshot.fetch, context.embed).websites(queries)
    missing = [index for index, site in enumerate(sites) if site is None]
    if missing and (context.settings.uses("wikidata") or context.settings.wikidata_url):
        asked = Wikidata(context).reader.websites([queries[index] for index in missing])
        for index, site in zip(missing, asked, strict=True):
            sites[index] = site
    return sites
