"""Search. With no words, the newest memories."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Literal

from flask import Blueprint, render_template, request

from app.domain.confidence.belief import Verdict
from app.domain.limits import Label, Text
from app.domain.memories import IN_FORCE, Memory, Origin
from app.domain.model import Model
from app.memory.recall.request import MOST_SKIPPED, Search
from app.memory.recall.search import NO_MATCH
from app.store import listing
from app.store.memories import Selection
from app.web.access import services
from app.web.pages import scope
from app.web.pages.forms import given
from app.web.pages.highlights import highlighted
from app.web.pages.paging import ROWS, page_of

blueprint = Blueprint("search", __name__)
blueprint.add_app_template_filter(highlighted)
_RESULTS = 20


class Wanted(Model):
    q: Text | None = None
    verdict: Verdict | None = None
    origin: Origin | None = None
    status: Literal["flagged", "superseded", "retracted"] | None = None
    tag: Label | None = None

    @property
    def selection(self) -> Selection:
        return Selection(
            status=[self.status] if self.status else list(IN_FORCE),
            verdict=[self.verdict] if self.verdict else None,
            origin=[self.origin] if self.origin else None,
            tag=self.tag,
        )


@dataclass
class Results:
    """`read` gives a page of them, and finds out the rest."""

    wanted: Wanted
    total: int = 0
    is_capped: bool = False
    with_words: int = 0
    """The others are only near in meaning."""
    asked: Container[str] = ()
    """The terms to mark."""
    notices: list[str] = field(default_factory=list)

    def read(self, limit: int, offset: int) -> Sequence[Memory]:
        if self.wanted.q:
            return self._found(self.wanted.q, limit, offset)
        rows, self.total = listing.newest(services().graph, scope.current(), self.wanted.selection, limit, offset)
        return rows

    def _found(self, words: str, limit: int, offset: int) -> Sequence[Memory]:
        if offset >= MOST_SKIPPED:
            return []
        recall, limit = services().recall, min(limit, MOST_SKIPPED - offset)
        search = Search(
            **dict(self.wanted.selection), namespace=scope.current(), query=words, limit=limit, offset=offset
        )
        found = recall.search(search)
        self.notices = [notice for notice in found.notices if notice != NO_MATCH]
        self.asked = recall.question(search).terms
        if found.results:
            # Only ranked: a search would count each as recalled.
            ranked = recall.ranking(search.model_copy(update={"offset": MOST_SKIPPED, "rerank": False}), [])
            reached = offset + len(found.results)
            self.total = min(max(len(ranked), reached), MOST_SKIPPED) if len(found.results) == limit else reached
            self.is_capped = self.total == MOST_SKIPPED < len(ranked)
            self.with_words = sum(bool(each.signals.words or each.signals.literal) for each in ranked[: self.total])
        return found.results


@blueprint.get("/search")
def results() -> str:
    wanted = given(Wanted, request.args)
    found = Results(wanted)
    page = page_of(found.read, _RESULTS if wanted.q else ROWS)
    return render_template("search.html", wanted=wanted, page=page, found=found, narrowed=wanted != Wanted())
