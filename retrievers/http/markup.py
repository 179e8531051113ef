"""The prose, title and date of a page."""

from dataclasses import dataclass
from datetime import datetime
from html.parser import HTMLParser

from retrievers.dates import moment


@dataclass(frozen=True)
class Article:
    text: str
    title: str | None = None
    published_at: datetime | None = None


def read_article(html: bytes | str) -> Article | None:
    """None where the page has no prose. Readers' comments are left out: the site does not vouch for them."""
    import trafilatura

    # The extensive search would take any year in the text, or the copyright line, for the date.
    dating = {"extensive_search": False, "original_date": True}
    found = trafilatura.bare_extraction(html, with_metadata=True, include_comments=False, date_extraction_params=dating)
    if found is None or isinstance(found, dict) or not found.text:
        return None
    return Article(found.text, found.title, moment(found.date))


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_data(self, data: str) -> None:
        self.parts.append(data)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "li", "div", "br"):
            self.parts.append(" ")


def without_tags(snippet: str) -> str:
    parser = _Text()
    parser.feed(snippet)
    parser.close()
    return " ".join("".join(parser.parts).split())
