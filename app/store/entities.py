"""Entity nodes, and which claims mention them.

Each mention keeps the name as it was written. An entity's names follow from those, so a merge can be split again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from app.domain.claims import Claim
from app.domain.entities import Entity, forms, identify
from app.domain.errors import InvalidInputError, NotFoundError
from app.domain.identity import digest, new_id, next_arrival
from app.domain.memories import Memory, Status
from app.domain.text.terms import folded
from app.domain.values import EntityType
from app.store import memories
from app.store.graph import Queries


class CountedEntity(Entity):
    memory_count: int
    """The memories in force that mention it."""


def _forms(entity: Entity) -> set[str]:
    return {form for name in entity.names for form in forms(name, entity.type)}


def _save(graph: Queries, namespace: str, changed: Iterable[Entity]) -> None:
    rows = [
        {
            "id": entity.id,
            "arrival": next_arrival(),
            "properties": entity.model_dump()
            | {
                "key": folded(entity.name),
                "keys": [folded(name) for name in entity.names],
                "lookup": " ".join(sorted(digest(namespace, form) for form in _forms(entity))),
            },
        }
        for entity in changed
    ]
    graph.write("entities.save", namespace=namespace, rows=rows)


def _with_forms(graph: Queries, namespace: str, wanted: Iterable[str]) -> list[Entity]:
    rows = graph.read("entities.lookup", namespace=namespace, digests=[digest(namespace, form) for form in wanted])
    return [Entity.model_validate(row["entity"]) for row in rows]


def named(graph: Queries, namespace: str, names: Iterable[str]) -> list[Entity]:
    """The entities that have one of these names or aliases, whatever the case, script or title."""
    return _with_forms(graph, namespace, {form for name in names for form in forms(name, "person")})


def mention(graph: Queries, namespace: str, claims: Mapping[str, Claim]) -> None:
    """A claim that has its mentions keeps them, for the user may have moved them."""
    with_names = [id_ for id_, claim in claims.items() if claim.mentions]
    if not with_names:
        return
    new = [row["id"] for row in graph.read("entities.unmentioned", namespace=namespace, ids=with_names)]
    mentions = [(id_, each) for id_ in new for each in claims[id_].mentions]
    known: dict[str, dict[str, Entity]] = defaultdict(dict)
    for stored in _with_forms(graph, namespace, {form for _, each in mentions for form in forms(each.name, each.type)}):
        for form in _forms(stored):
            known[form][stored.id] = stored
    changed, rows = {}, {}
    for claim_id, each in mentions:
        claim, key = claims[claim_id], folded(each.name)
        is_subject = each.name == claim.subject
        near = {id_: entity for form in sorted(forms(each.name, each.type)) for id_, entity in known[form].items()}
        is_acquaintance = is_subject and each.type == "person" and claim.kind == "personal"
        found = identify(each, near.values(), is_acquaintance=is_acquaintance)
        entity = found.called(each.name) if found else Entity(id=new_id(), name=each.name, type=each.type)
        if entity != found:
            changed[entity.id] = entity
            for form in _forms(entity):
                known[form][entity.id] = entity
        row = {"claim_id": claim_id, "entity_id": entity.id, "name": each.name, "key": key, "subject": is_subject}
        rows[claim_id, key] = row
    _save(graph, namespace, changed.values())
    graph.write("entities.mention", namespace=namespace, rows=list(rows.values()))


def link_subjects(graph: Queries, namespace: str, wikidata_ids: Mapping[str, str]) -> None:
    """Give the subject of each claim, by the claim's id, its Wikidata id."""
    if rows := [{"claim_id": claim_id, "wikidata_id": id_} for claim_id, id_ in wikidata_ids.items()]:
        graph.write("entities.link_subjects", namespace=namespace, rows=rows)


def _get_many(graph: Queries, namespace: str, ids: Sequence[str]) -> list[CountedEntity]:
    rows = graph.read("entities.get", namespace=namespace, ids=ids)
    return [CountedEntity.model_validate(row["entity"]) for row in rows]


def get(graph: Queries, namespace: str, entity_id: str) -> CountedEntity:
    if found := _get_many(graph, namespace, [entity_id]):
        return found[0]
    raise NotFoundError(f"There is no entity {entity_id!r} in the namespace {namespace!r}.")


def page(
    graph: Queries, namespace: str, words: str | None, kind: EntityType | None, limit: int, offset: int
) -> tuple[list[CountedEntity], int]:
    """One page, and how many match in all. An exact name comes first, then the most mentioned."""
    [row] = graph.read(
        "entities.page", namespace=namespace, words=words and folded(words), type=kind, limit=limit, offset=offset
    )
    return _get_many(graph, namespace, row["ids"]), row["total"]


def memories_of(
    graph: Queries, namespace: str, entity_id: str, statuses: Sequence[Status], limit: int, offset: int
) -> list[Memory]:
    """Latest first."""
    rows = graph.read(
        "entities.memories", namespace=namespace, id=entity_id, statuses=statuses, limit=limit, offset=offset
    )
    return [memories.from_node(row["memory"]) for row in rows]


def of_claims(graph: Queries, namespace: str, claim_ids: Iterable[str]) -> list[str]:
    return [row["id"] for row in graph.read("entities.of_claims", namespace=namespace, ids=list(claim_ids))]


def refresh(graph: Queries, namespace: str, ids: Iterable[str]) -> None:
    """Leave the entities just the names by which claims still mention them, and delete those with none."""
    kept, unused = [], []
    for row in graph.read("entities.names", namespace=namespace, ids=list(ids)):
        entity = Entity.model_validate(row["entity"])
        names: dict[str, str] = {}
        for name in sorted(row["names"], key=lambda name: (name != entity.name, -len(name), name)):
            names.setdefault(folded(name), name)
        if names:
            leading, *aliases = names.values()
            kept.append(entity.model_copy(update={"name": leading, "aliases": tuple(aliases)}))
        else:
            unused.append(entity.id)
    _save(graph, namespace, kept)
    graph.write("entities.delete", namespace=namespace, ids=unused)


def merge(graph: Queries, namespace: str, entity_id: str, other_id: str) -> CountedEntity:
    """The other's mentions and names become this entity's. Call this and `split` within `namespaces.change`."""
    entity, other = get(graph, namespace, entity_id), get(graph, namespace, other_id)
    if entity.id == other.id:
        raise InvalidInputError("other", "is the entity itself; name the one that is to be merged into it")
    graph.write("entities.move", namespace=namespace, from_id=other.id, to_id=entity.id, key=None, memory_ids=None)
    wikidata_id = entity.wikidata_id or other.wikidata_id
    _save(graph, namespace, [Entity(id=entity.id, name=entity.name, type=entity.type, wikidata_id=wikidata_id)])
    refresh(graph, namespace, [entity.id, other.id])
    return get(graph, namespace, entity.id)


def split(
    graph: Queries, namespace: str, entity_id: str, alias: str | None, memory_ids: Sequence[str] | None
) -> CountedEntity:
    """A new entity for the mentions by one name, or in some memories, or both."""
    entity = get(graph, namespace, entity_id)
    new = Entity(id=new_id(), name=alias or entity.name, type=entity.type)
    _save(graph, namespace, [new])
    key, field = alias and folded(alias), "memory_ids" if memory_ids else "alias"
    [row] = graph.write(
        "entities.move", namespace=namespace, from_id=entity.id, to_id=new.id, key=key, memory_ids=memory_ids
    )
    if not row["moved"]:
        raise InvalidInputError(field, "matches no mention of this entity; see its aliases and memories")
    refresh(graph, namespace, [entity.id, new.id])
    if not _get_many(graph, namespace, [entity.id]):
        raise InvalidInputError(field, "matches every mention of this entity, so nothing would be left of it")
    return get(graph, namespace, new.id)
