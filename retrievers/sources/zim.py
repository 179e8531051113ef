"""An offline Wikipedia in Kiwix's ZIM format."""

import threading
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from retrievers.context import Context
from retrievers.contract import Finding, Outcome, Query, Tier
from retrievers.dates import moment
from retrievers.errors import NotConfiguredError
from retrievers.http.markup import read_article
from retrievers.searching import NOT_ASKED, outcome, plain_words

_ARTICLES = 3
_LANGUAGES = {"eng": "en", "zho": "zh"}


class _Book:
    def __init__(self, path: Path) -> None:
        from libzim.reader import Archive

        try:
            self._archive = Archive(path)
        except RuntimeError:
            raise NotConfiguredError(f"{path} is no readable ZIM file; check `zim_path`") from None
        self._name = self._metadata("Name") or path.stem
        self.languages = {_LANGUAGES.get(code) for code in (self._metadata("Language") or "eng,zho").split(",")}
        self._lock = threading.Lock()  # libzim's search is not thread-safe.
        self._read = lru_cache(maxsize=256)(self._article)

    def articles(self, query: Query) -> list[Finding]:
        with self._lock:
            paths = self._titled(query.subject)
            # All words are ANDed, so fewer are tried next.
            for words in filter(None, (plain_words(query.keywords), plain_words(query.subject or ""))):
                if found := self._search(words):
                    paths += found
                    break
            targets = dict.fromkeys(self._archive.get_entry_by_path(path).get_item().path for path in paths)
            findings = [self._read(path, query.language) for path in list(targets)[:_ARTICLES]]
        return [finding for finding in findings if finding]

    def _metadata(self, key: str) -> str | None:
        return self._archive.get_metadata(key).decode() if key in self._archive.metadata_keys else None

    def _titled(self, title: str | None) -> list[str]:
        known = title and self._archive.has_entry_by_title(title)
        return [self._archive.get_entry_by_title(title or "").path] if known else []

    def _search(self, words: str) -> list[str]:
        from libzim import search, suggestion

        if self._archive.has_fulltext_index:
            return list(search.Searcher(self._archive).search(search.Query().set_query(words)).getResults(0, _ARTICLES))
        return list(suggestion.SuggestionSearcher(self._archive).suggest(words).getResults(0, _ARTICLES))

    def _article(self, path: str, language: str) -> Finding | None:
        item = self._archive.get_entry_by_path(path).get_item()
        article = read_article(bytes(item.content)) if "html" in item.mimetype else None
        if article is None:
            return None
        is_wikipedia = self._name.startswith("wikipedia")
        return Finding(
            text=article.text,
            title=item.title,
            url=f"https://{language}.wikipedia.org/wiki/{quote(path.removeprefix('A/'))}" if is_wikipedia else None,
            source=None if is_wikipedia else f"zim:{self._name}",
            published_at=moment(self._metadata("Date")),
        )


class Zim:
    name = "zim"
    tier: Tier = "local"
    remote = False

    def __init__(self, context: Context) -> None:
        if context.settings.zim_path is None:
            raise NotConfiguredError("it needs a Kiwix file: set `zim_path`")
        if find_spec("libzim") is None:
            raise NotConfiguredError("it needs libzim: install `nightproof[zim]`")
        path = context.settings.zim_path.expanduser()
        self._books = [_Book(each) for each in (sorted(path.glob("*.zim")) if path.is_dir() else [path])]
        if not self._books:
            raise NotConfiguredError(f"{path} holds no .zim file; check `zim_path`")

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        return [self._look_up(query) for query in queries]

    def _look_up(self, query: Query) -> Outcome:
        books = [book for book in self._books if query.language in book.languages]
        return outcome([finding for book in books for finding in book.articles(query)]) if books else NOT_ASKED


build = Zim
