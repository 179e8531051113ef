"""SerpAPI: Google's web and news results. Both draw on one account, so they share one budget."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

import requests

from retrievers.context import Context, Policy
from retrievers.contract import Finding, Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import SourceError
from retrievers.searching import SearchSource, hit, outcome, required_key

_PUBLIC_URL = "https://serpapi.com"
_DAYS = {"minute": 0, "hour": 0, "day": 1, "week": 7, "month": 30, "year": 365}


class SerpApi(SearchSource):
    name = "serpapi"
    tier: Tier = "search"
    engine = "google"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        own = context.settings.serpapi_url
        self._url = f"{(own or _PUBLIC_URL).rstrip('/')}/search.json"
        self._key = required_key(context.settings.serpapi_key, "serpapi_key")
        # Eight a day stay inside the free plan's 250 a month.
        self.policy = Policy(
            "serpapi",
            per_minute=None if own else 30,
            per_day=8,
            accepts=frozenset({429}),
            secrets=(self._key,),
            key_setting="serpapi_key",
        )

    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        language = {"en": "en", "zh": "zh-cn"}[about[0].language]
        parameters = {"engine": self.engine, "q": words, "hl": language, "api_key": self._key}
        return self.http.send(self.policy, requests.Request("GET", self._url, params=parameters), about, _parse)


class SerpApiNews(SerpApi):
    name = "serpapi_news"
    tier: Tier = "news"
    engine = "google_news"


def _parse(response: requests.Response) -> Outcome:
    if response.status_code == 429:
        if "run out of searches" in response.text:
            raise SourceError("the account has run out of searches", wait_s=24 * 3600)
        raise SourceError("it answered 429: too many requests", retry=True)
    reply = response.json()
    metadata = reply.get("search_metadata", {})
    # No results come as an `error` too, but with the status Success.
    if "error" in reply and metadata.get("status") != "Success":
        raise SourceError("it reported a search error", retry=True)
    searched_at = moment(metadata.get("created_at", "").removesuffix(" UTC"))
    web = [
        hit(result["link"], result.get("title"), result.get("snippet"), _shown_date(result.get("date"), searched_at))
        for result in reply.get("organic_results", [])
        if "link" in result
    ]
    return outcome(web + [story for result in reply.get("news_results", []) for story in _stories(result)])


def _stories(result: dict[str, Any]) -> list[Finding]:
    cluster = [result, result.get("highlight", {}), *result.get("stories", [])]
    return [hit(each["link"], each["title"], None, moment(each.get("iso_date"))) for each in cluster if "link" in each]


def _shown_date(text: str | None, searched_at: datetime | None) -> datetime | None:
    if (ago := re.fullmatch(rf"(\d{{1,3}}) ({'|'.join(_DAYS)})s? ago", text or "")) and searched_at:
        return searched_at - timedelta(days=int(ago[1]) * _DAYS[ago[2]])
    return moment(text)


build = SerpApi
build_news = SerpApiNews
