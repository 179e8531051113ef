"""The people, places and things that memories mention."""

from typing import get_args

from flask import Blueprint, render_template, request

from app.domain.limits import Label
from app.domain.memories import IN_FORCE
from app.domain.model import Model
from app.domain.values import EntityType
from app.store import entities
from app.web.access import services
from app.web.pages import scope
from app.web.pages.browser import link_to
from app.web.pages.forms import given
from app.web.pages.paging import page_of

blueprint = Blueprint("entities", __name__)
_TYPES = {name: name.capitalize() for name in get_args(EntityType)}


class Wanted(Model):
    q: Label | None = None
    type: EntityType | None = None


@blueprint.get("/entities")
def index() -> str:
    graph, namespace, wanted = services().graph, scope.current(), given(Wanted, request.args)
    words = wanted.q and wanted.q.strip()
    page = page_of(lambda limit, offset: entities.page(graph, namespace, words, wanted.type, limit, offset)[0])
    return render_template("entities.html", page=page, wanted=wanted, types=_TYPES)


@blueprint.get("/entities/<entity_id>")
def show(entity_id: str) -> str:
    graph, namespace = services().graph, scope.current()
    return render_template(
        "entity.html",
        entity=entities.get(graph, namespace, entity_id),
        page=page_of(lambda limit, offset: entities.memories_of(graph, namespace, entity_id, IN_FORCE, limit, offset)),
        browser_link=link_to("all_about_an_entity", name=entity_id),
    )
