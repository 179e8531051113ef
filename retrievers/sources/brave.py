"""Brave Search, web and news. Its terms forbid storing results unless the plan grants that."""

from collections.abc import Sequence

import requests

from retrievers.context import Context, Policy
from retrievers.contract import Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import BadQueryError, KeyRefusedError, NotConfiguredError, SourceError
from retrievers.searching import RESULTS, SearchSource, hit, outcome, required_key

_PUBLIC_URL = "https://api.search.brave.com"


class Brave(SearchSource):
    name = "brave"
    tier: Tier = "search"
    kind = "web"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        settings = context.settings
        self._url = f"{(settings.brave_url or _PUBLIC_URL).rstrip('/')}/res/v1/{self.kind}/search"
        self._key = required_key(settings.brave_key, "brave_key")
        self._may_store = settings.brave_storage_rights
        if not (self._may_store or settings.pages_per_claim):
            raise NotConfiguredError("without `brave_storage_rights` it needs `pages_per_claim` above 0")
        self.results_are = "snippets" if self._may_store else "pointers"
        # Thirty a day stay inside the monthly credit.
        self.policy = Policy(
            "brave",
            per_minute=None if settings.brave_url else 50,
            per_day=30,
            dollars_each=0.005,
            cache=self._may_store,
            accepts=frozenset({422}),
            secrets=(self._key,),
            key_setting="brave_key",
        )

    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        language = {"en": "en", "zh": "zh-hans"}[about[0].language]
        parameters = {"q": words, "count": RESULTS, "search_lang": language, "spellcheck": "false"}
        headers = {"X-Subscription-Token": self._key, "Accept": "application/json"}
        request = requests.Request("GET", self._url, params=parameters, headers=headers)
        return self.http.send(self.policy, request, about, _parse)

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        outcomes = super().find(queries)
        if self._may_store:
            return outcomes
        withheld = {"unreadable": "(Brave's terms do not allow keeping this reply.)"}
        return [each.model_copy(update=withheld) if each.unreadable else each for each in outcomes]


class BraveNews(Brave):
    name = "brave_news"
    tier: Tier = "news"
    kind = "news"


def _parse(response: requests.Response) -> Outcome:
    reply = response.json()
    if reply.get("type") == "ErrorResponse" or response.status_code == 422:
        code = reply["error"]["code"]
        if code == "SUBSCRIPTION_TOKEN_INVALID":
            raise KeyRefusedError("brave_key")
        if response.status_code == 422:
            raise BadQueryError("it does not accept this query")
        raise SourceError("it reported an error", retry=code == "RATE_LIMITED")
    return outcome(
        [
            hit(result["url"], result["title"], result.get("description"), moment(result.get("page_age")))
            for result in reply.get("web", reply).get("results", [])
        ]
    )


build = Brave
build_news = BraveNews
