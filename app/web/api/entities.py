"""The people, places and things that memories mention."""

from typing import Annotated, Self

from apiflask import APIBlueprint
from pydantic import Field, model_validator

from app.domain.limits import BATCH_ITEMS, Label
from app.domain.memories import IN_FORCE, Memory, Status
from app.domain.model import Model
from app.domain.values import EntityType
from app.store import entities, namespaces
from app.store.entities import CountedEntity
from app.web.access import permit, services
from app.web.api.schemas import CommaSeparated, Paged, Scoped

blueprint = APIBlueprint("entities", __name__)


class EntityFilter(Paged):
    query: Label | None = None
    """Part of a name or an alias."""
    type: EntityType | None = None


class EntityPage(Model):
    results: list[CountedEntity]
    total: int


class EntityQuery(Paged):
    status: Annotated[list[Status], CommaSeparated] = Field(default=list(IN_FORCE))


class EntityWithMemories(CountedEntity):
    memories: list[Memory]


class EntityMerge(Scoped):
    other: Label
    """The id of the entity that becomes part of this one."""


class EntitySplit(Scoped):
    alias: Label | None = None
    """Move the mentions by this name."""
    memory_ids: list[Label] | None = Field(default=None, min_length=1, max_length=BATCH_ITEMS)
    """Move the mentions in these memories: they are about a namesake."""

    @model_validator(mode="after")
    def _names_some_mentions(self) -> Self:
        if not (self.alias or self.memory_ids):
            raise ValueError("give `alias` or `memory_ids`, to say which mentions are of another entity")
        return self


@blueprint.get("/entities")
@blueprint.input(EntityFilter, location="query", arg_name="query")
@blueprint.output(EntityPage)
def index(query: EntityFilter) -> EntityPage:
    """List or search entities: an exact name first, then the most mentioned."""
    permit("read", query.namespace)
    page, total = entities.page(services().graph, query.namespace, query.query, query.type, query.limit, query.offset)
    return EntityPage(results=page, total=total)


@blueprint.get("/entities/<entity_id>")
@blueprint.input(EntityQuery, location="query", arg_name="query")
@blueprint.output(EntityWithMemories)
def show(entity_id: str, query: EntityQuery) -> EntityWithMemories:
    """An entity with a page of the memories that mention it, latest first."""
    permit("read", query.namespace)
    graph = services().graph
    entity = entities.get(graph, query.namespace, entity_id)
    page = entities.memories_of(graph, query.namespace, entity_id, query.status, query.limit, query.offset)
    return EntityWithMemories(**dict(entity), memories=page)


@blueprint.post("/entities/<entity_id>/merge")
@blueprint.input(EntityMerge, arg_name="body")
@blueprint.output(CountedEntity)
def merge(entity_id: str, body: EntityMerge) -> CountedEntity:
    """Make another entity's names aliases of this one. Splitting off those aliases undoes it."""
    permit("write", body.namespace)
    return namespaces.change(
        services().graph, body.namespace, lambda graph: entities.merge(graph, body.namespace, entity_id, body.other)
    )


@blueprint.post("/entities/<entity_id>/split")
@blueprint.input(EntitySplit, arg_name="body")
@blueprint.output(CountedEntity, 201)
def split(entity_id: str, body: EntitySplit) -> CountedEntity:
    """Move some of an entity's mentions to a new entity, and return that."""
    permit("write", body.namespace)
    return namespaces.change(
        services().graph,
        body.namespace,
        lambda graph: entities.split(graph, body.namespace, entity_id, body.alias, body.memory_ids),
    )
