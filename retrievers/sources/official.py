"""The subject's own site: a feed or page that the user named, or else the one that Wikidata lists."""

from collections.abc import Sequence

from retrievers.context import Context
from retrievers.contract import Finding, Outcome, Query, Tier
from retrievers.errors import SourceError
from retrievers.http.feeds import read_feed
from retrievers.http.pages import POLICY, Pages, as_finding
from retrievers.searching import NOT_ASKED, RESULTS, outcome, plain_words
from retrievers.tiers import failure

_STEM = 5


class Official:
    name = "official"
    tier: Tier = "news"
    remote = True
    policy = POLICY

    def __init__(self, context: Context) -> None:
        self._context = context
        self._pages = Pages(context.http)
        self._feeds = {name.casefold(): url for name, url in context.settings.official_feeds.items()}

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        from retrievers.sources.wikidata import official_websites

        urls = [self._feeds.get((query.subject or "").casefold()) for query in queries]
        unknown = [index for index, url in enumerate(urls) if url is None and queries[index].subject]
        without_site = NOT_ASKED
        try:
            listed = official_websites(self._context, [queries[index] for index in unknown]) if unknown else []
            for index, url in zip(unknown, listed, strict=True):
                urls[index] = url
        except SourceError as error:
            without_site = failure(error)
        return [self._visit(url, query) if url else without_site for url, query in zip(urls, queries, strict=True)]

    def _visit(self, url: str, query: Query) -> Outcome:
        try:
            response = self._pages.get(url, [query])
            if response.headers.get("Content-Type", "").startswith(("text/html", "application/xhtml")):
                return outcome([page] if (page := as_finding(response)) else [])
            entries = _most_relevant(read_feed(response), query)
        except SourceError as error:
            return failure(error)
        count = self._context.settings.pages_per_claim
        return outcome([*(self._whole(entry, query) for entry in entries[:count]), *entries[count:]])

    def _whole(self, entry: Finding, query: Query) -> Finding:
        page = self._pages.whole(entry, [query])
        return page.model_copy(update={"published_at": entry.published_at or page.published_at}) if page else entry


def _most_relevant(entries: Sequence[Finding], query: Query) -> list[Finding]:
    """Those that share most words with the claim; among equals, in the feed's order."""
    stems = {word[:_STEM] for word in plain_words(query.keywords).casefold().split() if len(word) > 1}
    ranked = sorted(entries, key=lambda entry: -sum(stem in f"{entry.title} {entry.text}".casefold() for stem in stems))
    return ranked[:RESULTS]


build = Official
