"""Search. With no words, the newest memories."""

from collections.abc import Sequence
from typing import Literal

from flask import Blueprint, render_template, request
from pydantic import Field

from app.domain.confidence.belief import Verdict
from app.domain.limits import Label, Text
from app.domain.memories import IN_FORCE, Memory, Origin
from app.domain.model import Model
from app.memory.recall.request import MOST_SKIPPED, Search
from app.store import memories
from app.store.memories import Selection
from app.web.access import services
from app.web.pages import scope
from app.web.pages.forms import given
from app.web.pages.paging import ROWS, Page, here_with, page_of

blueprint = Blueprint("search", __name__)
_RESULTS = 20


class Wanted(Model):
    q: Text | None = None
    verdict: Verdict | None = None
    origin: Origin | None = None
    status: Literal["flagged", "superseded", "retracted"] | None = None
    tag: Label | None = None
    cursor: int | None = Field(default=None, ge=0, lt=2**63)

    @property
    def selection(self) -> Selection:
        return Selection(
            status=[self.status] if self.status else list(IN_FORCE),
            verdict=[self.verdict] if self.verdict else None,
            origin=[self.origin] if self.origin else None,
            tag=self.tag,
        )


def _newest(wanted: Wanted) -> Page[Memory]:
    rows = memories.page(services().graph, scope.current(), wanted.selection, wanted.cursor, ROWS + 1)
    return Page(rows[:ROWS], next=here_with(cursor=rows[ROWS - 1].arrival) if len(rows) > ROWS else None)


def _found(words: str, selection: Selection, notices: list[str]) -> Page[Memory]:
    def read(limit: int, offset: int) -> Sequence[Memory]:
        if offset > MOST_SKIPPED:
            return []
        search = Search(**dict(selection), namespace=scope.current(), query=words, limit=limit, offset=offset)
        found = services().recall.search(search)
        notices.extend(found.notices)
        return found.results

    return page_of(read, _RESULTS)


@blueprint.get("/search")
def results() -> str:
    wanted = given(Wanted, request.args)
    notices: list[str] = []
    page = _found(wanted.q, wanted.selection, notices) if wanted.q else _newest(wanted)
    return render_template("search.html", wanted=wanted, page=page, notices=notices, narrowed=wanted != Wanted())
