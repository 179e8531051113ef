"""What the sources with a search box have in common."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import SecretStr

from retrievers.context import Context, Policy
from retrievers.contract import Finding, Outcome, Query, Tier
from retrievers.errors import NotConfiguredError, SourceError
from retrievers.http.markup import without_tags
from retrievers.http.pages import Pages
from retrievers.tiers import failure

RESULTS = 8
NOT_ASKED = Outcome(state="empty", asked=False)
_HEADLINE_STANDING = 0.4
_SNIPPET_STANDING = 0.7
_LONGEST_SEARCH = 200


def plain_words(text: str) -> str:
    """The text without anything that a search engine would take for an operator or a command."""
    words = re.findall(r"[^\W_](?:[\w'’.-]*\w)?(?:\+\+|#)?", text[:_LONGEST_SEARCH])
    return " ".join(word.lower() if word in ("AND", "OR", "NOT") else word for word in words[:30])


def required_key(key: SecretStr | None, setting: str) -> str:
    if key is None:
        raise NotConfiguredError(f"it needs a key: set `{setting}`")
    return key.get_secret_value().strip()


def hit(url: str, title: str | None, snippet: str | None = None, published_at: datetime | None = None) -> Finding:
    """One search result. It weighs less than its page would."""
    heading, body = without_tags(title or ""), without_tags(snippet or "")
    standing = _SNIPPET_STANDING if body else _HEADLINE_STANDING
    return Finding(text=body or heading, url=url, title=heading or None, published_at=published_at, standing=standing)


def outcome(findings: Sequence[Finding], problem: str | None = None) -> Outcome:
    kept = tuple(finding for finding in findings if finding.text)
    if problem:
        return Outcome(state="partial" if kept else "failed", findings=kept, problem=problem)
    return Outcome(state="found" if kept else "empty", findings=kept)


class SearchSource(ABC):
    """A subclass builds its request and parses the reply. Claims with the same search share it."""

    name: str
    tier: Tier
    remote = True
    policy: Policy
    results_are: Literal["evidence", "snippets", "pointers"] = "snippets"
    """Snippets give way to their pages where those can be had. Pointers are never kept, only their pages."""

    def __init__(self, context: Context) -> None:
        self.http = context.http
        self._pages = Pages(context.http)
        self._pages_each = context.settings.pages_per_claim

    @abstractmethod
    def search(self, words: str, about: Sequence[Query]) -> Outcome:
        """`about` holds the queries that share these words, subject, language, topic and volatility."""

    def covers(self, query: Query) -> bool:
        return True

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        groups: dict[tuple[str | None, ...], list[Query]] = {}
        for query in queries:
            if plain_words(query.keywords) and self.covers(query):
                groups.setdefault(_search_of(query), []).append(query)
        # All searches come before any page, so that a deadline costs depth and not whole claims.
        found = {key: self._try(about) for key, about in groups.items()}
        if self.results_are != "evidence":
            found = {key: self._with_pages(found[key], about) for key, about in groups.items()}
        return [found.get(_search_of(query), NOT_ASKED) for query in queries]

    def _try(self, about: Sequence[Query]) -> Outcome:
        try:
            return self.search(plain_words(about[0].keywords), about)
        except SourceError as error:
            return failure(error)

    def _with_pages(self, searched: Outcome, about: Sequence[Query]) -> Outcome:
        if not searched.findings:
            return searched
        findings = []
        for rank, result in enumerate(searched.findings[:RESULTS]):
            page = self._pages.whole(result, about) if rank < self._pages_each else None
            if self.results_are == "pointers":
                findings += [page] if page else []
            elif page:
                findings.append(page.model_copy(update={"published_at": page.published_at or result.published_at}))
            else:
                findings.append(result)
        return outcome(findings, searched.problem if findings else "none of the pages that it points to could be read")


def _search_of(query: Query) -> tuple[str | None, ...]:
    return query.keywords, query.subject, query.language, query.topic, query.volatility
