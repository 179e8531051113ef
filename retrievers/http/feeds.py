"""RSS and Atom feeds."""

from urllib.parse import urljoin
from xml.etree.ElementTree import Element, ParseError

import requests
from defusedxml.ElementTree import fromstring

from retrievers.contract import Finding
from retrievers.dates import moment
from retrievers.errors import UnreadableReplyError
from retrievers.searching import hit


def read_feed(response: requests.Response) -> list[Finding]:
    try:
        root = fromstring(response.content)
        if root.tag.rpartition("}")[2] not in ("rss", "feed", "RDF"):
            raise ValueError(root.tag)
        return [_entry(entry, response.url) for entry in (*root.iterfind(".//{*}item"), *root.iterfind("{*}entry"))]
    except (ParseError, ValueError, LookupError):
        raise UnreadableReplyError("its feed is neither RSS nor Atom", response.text[:500]) from None


def _entry(entry: Element, feed_url: str) -> Finding:
    def first(*names: str) -> str | None:
        texts = ("".join(element.itertext()).strip() for name in names for element in entry.iterfind(f"{{*}}{name}"))
        return next(filter(None, texts), None)

    links = (link.get("href") for link in entry.iterfind("{*}link") if link.get("rel", "alternate") == "alternate")
    url = urljoin(feed_url, first("link") or next(links, None) or "")
    body = first("encoded", "content", "description", "summary")
    return hit(url, first("title"), body, moment(first("pubDate", "published", "date", "updated")))
