"""SearXNG, a metasearch engine that the user runs."""

from collections.abc import Sequence

import requests

from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import NotConfiguredError, SourceError
from retrievers.searching import SearchSource, hit, outcome


class Searxng(SearchSource):
    name = "searxng"
    tier: Tier = "search"
    policy = Policy("searxng", accepts=frozenset({403}))

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if not context.settings.searxng_url:
            raise NotConfiguredError("it needs an instance: set `searxng_url`")
        self._url = f"{context.settings.searxng_url.rstrip('/')}/search"

    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        categories = "general,news" if about[0].topic == "news" else "general"
        parameters = {"q": words, "format": "json", "language": about[0].language, "categories": categories}
        return self.http.send(self.policy, requests.Request("GET", self._url, params=parameters), about, _parse)


def _parse(response: requests.Response) -> Outcome:
    if response.status_code == 403:
        raise SourceError("it answered 403: add `json` to `search.formats` in its settings.yml")
    reply = response.json()
    if "error" in reply:
        raise SourceError("it reported a search error")
    if not reply["results"] and reply.get("unresponsive_engines"):
        raise SourceError("it found nothing while some of its engines were down")
    return outcome(
        [
            hit(result["url"], result.get("title"), result.get("content"), moment(result.get("publishedDate")))
            for result in reply["results"]
        ]
    )


build = Searxng
