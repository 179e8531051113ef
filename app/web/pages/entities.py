"""The people, places and things that memories mention."""

from collections.abc import Iterator
from itertools import count, islice
from typing import get_args

from flask import Blueprint, render_template, request

from app.domain.limits import Label
from app.domain.memories import IN_FORCE
from app.domain.model import Model
from app.domain.values import EntityType
from app.store import entities
from app.store.entities import CountedEntity
from app.web.access import services
from app.web.pages import scope
from app.web.pages.browser import link_to
from app.web.pages.entity_types import sure_type
from app.web.pages.forms import given
from app.web.pages.paging import page_of

blueprint = Blueprint("entities", __name__)
blueprint.add_app_template_filter(sure_type)
_TYPES = {name: name.capitalize() for name in get_args(EntityType) if name != "other"}
_BATCH = 1000


class Wanted(Model):
    q: Label | None = None
    type: EntityType | None = None


def _surely(kind: EntityType, words: str | None) -> Iterator[CountedEntity]:
    for offset in count(step=_BATCH):
        guessed, total = entities.page(services().graph, scope.current(), words, kind, _BATCH, offset)
        yield from filter(sure_type, guessed)
        if offset + _BATCH >= total:
            return


@blueprint.get("/entities")
def index() -> str:
    graph, namespace, wanted = services().graph, scope.current(), given(Wanted, request.args)
    words = wanted.q and wanted.q.strip()

    def read(limit: int, offset: int) -> list[CountedEntity]:
        if wanted.type is None:
            return entities.page(graph, namespace, words, None, limit, offset)[0]
        return list(islice(_surely(wanted.type, words), offset, offset + limit))

    return render_template("entities.html", page=page_of(read), wanted=wanted, types=_TYPES)


@blueprint.get("/entities/<entity_id>")
def show(entity_id: str) -> str:
    graph, namespace = services().graph, scope.current()
    return render_template(
        "entity.html",
        entity=entities.get(graph, namespace, entity_id),
        page=page_of(lambda limit, offset: entities.memories_of(graph, namespace, entity_id, IN_FORCE, limit, offset)),
        browser_link=link_to("all_about_an_entity", name=entity_id),
    )
