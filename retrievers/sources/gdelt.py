"""GDELT: headlines of the last three months, without a key and without snippets."""

import json
import re
from collections.abc import Sequence

import requests

from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import BadQueryError, SourceError
from retrievers.searching import NOT_ASKED, RESULTS, SearchSource, hit, outcome

_PUBLIC_URL = "https://api.gdeltproject.org"
_BAD_QUERY = re.compile("too short|too long|too common|must be surrounded|your keywords")


class Gdelt(SearchSource):
    name = "gdelt"
    tier: Tier = "news"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        own = context.settings.gdelt_url
        self._url = f"{(own or _PUBLIC_URL).rstrip('/')}/api/v2/doc/doc"
        self.policy = Policy(self.name, per_minute=None if own else 10, timeout_s=30)

    def covers(self, query: Query) -> bool:
        return query.language == "en"  # It searches English translations of all other languages.

    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        terms = [word if word.isalnum() else f'"{word}"' for word in words.split() if len(word) > 2]
        if not terms:
            return NOT_ASKED
        parameters = {
            "query": " ".join([*terms, "sourcelang:english"]),
            "mode": "artlist",
            "format": "json",
            "maxrecords": RESULTS,
            "sort": "HybridRel",
            "timespan": "3months",
        }
        return self.http.send(self.policy, requests.Request("GET", self._url, params=parameters), about, _parse)


def _parse(response: requests.Response) -> Outcome:
    body = response.text.strip() or "{}"
    # Errors come as plain text with status 200.
    if body.startswith("Please limit requests"):
        raise SourceError("it asked for fewer requests", retry=True)
    if not body.startswith("{") and _BAD_QUERY.search(body):
        raise BadQueryError("it does not accept these words")
    articles = json.loads(body, strict=False).get("articles", [])
    return outcome([hit(each["url"], _respaced(each["title"]), None, moment(each["seendate"])) for each in articles])


def _respaced(title: str) -> str:
    """Titles come with spaces around all punctuation, even inside numbers."""
    title = re.sub(r"(?<=\d) (?:(\.) |(,) (?=\d{3}\b))(?=\d)", r"\1\2", title)
    return re.sub(r"(?<=[$£€(]) | (?=[,.:;!?%)])", "", title)


build = Gdelt
