"""Whole pages, fetched as a well-behaved robot would."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from urllib.parse import urljoin, urlsplit

import requests
from protego import Protego

from retrievers.context import Http, Policy
from retrievers.contract import Finding, Query
from retrievers.errors import BadQueryError, SourceError
from retrievers.http.markup import read_article
from retrievers.http.transport import AGENT_NAME

REDIRECTS = frozenset({301, 302, 303, 307, 308})
POLICY = Policy(
    "pages", per_minute=120, per_day=2000, timeout_s=10, max_bytes=3 << 20, retries=0, accepts=REDIRECTS, any_host=True
)
# RFC 9309: a missing robots.txt allows everything, and one that the server fails to give allows nothing.
_ROBOTS = replace(POLICY, accepts=REDIRECTS | frozenset(range(400, 500)) - {429})
_MOST_HOPS = 5
_LONGEST_TEXT = 100_000


def origin_of(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        raise BadQueryError("its link is malformed") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise BadQueryError("its link is no plain http or https address")
    return f"{parts.scheme}://{parts.netloc}"


def follow(url: str, get: Callable[[str], requests.Response]) -> requests.Response:
    """Each hop goes through `get`, so that it is checked like the first."""
    for _ in range(_MOST_HOPS + 1):
        origin_of(url)
        response = get(url)
        if response.status_code not in REDIRECTS:
            return response
        try:
            url = urljoin(url, response.headers.get("Location", ""))
        except ValueError:
            raise BadQueryError("it redirects to a malformed link") from None
    raise BadQueryError(f"it redirects more than {_MOST_HOPS} times")


def as_finding(page: requests.Response) -> Finding | None:
    article = read_article(page.content) if "html" in page.headers.get("Content-Type", "") else None
    if article is None:
        return None
    text = article.text[:_LONGEST_TEXT]
    return Finding(text=text, url=page.url, title=article.title, published_at=article.published_at)


class Pages:
    def __init__(self, http: Http) -> None:
        self._http = http
        self._visited: dict[str, tuple[str, float]] = {}

    def get(self, url: str, about: Sequence[Query]) -> requests.Response:
        def allowed_page(address: str) -> requests.Response:
            self._obey_robots(address, about)
            return self._send(POLICY, address, about)

        return follow(url, allowed_page)

    def whole(self, pointer: Finding, about: Sequence[Query]) -> Finding | None:
        """The page behind a headline or snippet, or None where it cannot be had."""
        try:
            page = as_finding(self.get(pointer.url or "", about))
        except SourceError:
            return None
        # A consent wall or a paywall can say less than the snippet did.
        return page if page and len(page.text) > len(pointer.text) else None

    def _send(self, policy: Policy, url: str, about: Sequence[Query]) -> requests.Response:
        return self._http.send(policy, requests.Request("GET", url), about, lambda response: response)

    def _obey_robots(self, url: str, about: Sequence[Query]) -> None:
        origin = origin_of(url)
        reply = follow(f"{origin}/robots.txt", lambda address: self._send(_ROBOTS, address, about))
        robots = Protego.parse(reply.content.decode("utf-8-sig", errors="replace") if reply.ok else "")
        if not robots.can_fetch(url, AGENT_NAME):
            raise BadQueryError("its robots.txt does not allow the page")
        if delay_s := robots.crawl_delay(AGENT_NAME):
            last_url, free_at = self._visited.get(origin, (url, 0.0))
            if last_url != url and time.monotonic() < free_at:
                raise BadQueryError("its robots.txt asks for a pause between pages")
            self._visited[origin] = (url, time.monotonic() + delay_s)
