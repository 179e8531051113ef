"""NewsAPI: headlines and descriptions from the press."""

import re
from collections.abc import Sequence

import requests

from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import BadQueryError, KeyRefusedError, SourceError
from retrievers.searching import RESULTS, SearchSource, hit, outcome, required_key

_PUBLIC_URL = "https://newsapi.org"
_KEY_SETTING = "newsapi_key"
_REMOVED = "[Removed]"


class NewsApi(SearchSource):
    name = "newsapi"
    tier: Tier = "news"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        own = context.settings.newsapi_url
        self._url = f"{(own or _PUBLIC_URL).rstrip('/')}/v2/everything"
        self._key = required_key(context.settings.newsapi_key, _KEY_SETTING)
        self.policy = Policy(
            self.name, per_minute=None if own else 60, per_day=100, secrets=(self._key,), key_setting=_KEY_SETTING
        )

    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        parameters = {"q": words, "language": about[0].language, "sortBy": "relevancy", "pageSize": RESULTS}
        request = requests.Request("GET", self._url, params=parameters, headers={"Authorization": self._key})
        return self.http.send(self.policy, request, about, _parse)


def _parse(response: requests.Response) -> Outcome:
    reply = response.json()
    if reply["status"] != "ok":
        code = re.sub(r"\W", "", str(reply.get("code")))[:40]
        if code in ("apiKeyInvalid", "apiKeyDisabled", "apiKeyMissing"):
            raise KeyRefusedError(_KEY_SETTING)
        kind = BadQueryError if code.startswith(("parameter", "maximum")) else SourceError
        raise kind(f"it reported the error {code}", retry=code in ("rateLimited", "unexpectedError"))
    return outcome(
        [
            hit(article["url"], article["title"], article.get("description"), moment(article.get("publishedAt")))
            for article in reply["articles"]
            if article["title"] != _REMOVED and article["url"] not in (None, "https://removed.com")
        ]
    )


build = NewsApi
