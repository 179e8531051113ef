"""Turns Wikidata's JSON entity documents into the triples that its own RDF export would give."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from typing import IO, Any

from pyoxigraph import BlankNode, Literal, NamedNode, Quad

from retrievers.wikidata import calendars
from retrievers.wikidata.rdf import (
    ALIAS,
    DESCRIPTION,
    IMPORTED,
    LABEL,
    LANGUAGES,
    PQ,
    PQV,
    PS,
    PSV,
    REFERENCE,
    WD,
    WDT,
    WIKIBASE,
    XSD,
    P,
    last_part,
)

Json = Mapping[str, Any]
Term = NamedNode | BlankNode | Literal

_PROPERTY_TYPES = {"time": "Time", "quantity": "Quantity", "wikibase-item": "WikibaseItem"}
_QUANTITY_FIELDS = {"amount": "quantityAmount", "lowerBound": "quantityLowerBound", "upperBound": "quantityUpperBound"}


def quads(dump: IO[bytes]) -> Iterator[Quad]:
    """Of a dump with one entity on each line, in an array or not. Raises `SyntaxError` for any other line."""
    for number, line in enumerate(dump, 1):
        text = line.strip().rstrip(b",")
        if text in (b"", b"[", b"]"):
            continue
        try:
            document = json.loads(text)
            # Special:EntityData and `wbgetentities` wrap their entities.
            for entity in document["entities"].values() if "entities" in document else [document]:
                yield from _entity(entity)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise SyntaxError(f"line {number} is not one whole Wikidata entity") from None


def _quad(subject: str, predicate: str, value: Term) -> Quad:
    return Quad(NamedNode(subject), NamedNode(predicate), value)


def _entity(entity: Json) -> Iterator[Quad]:
    if "missing" in entity or entity["type"] not in ("item", "property"):
        return
    node = WD + entity["id"]
    for key, predicate in (("labels", LABEL), ("aliases", ALIAS), ("descriptions", DESCRIPTION)):
        for tag, terms in (entity.get(key) or {}).items():  # An empty map is written as `[]`.
            for term in (terms if key == "aliases" else [terms]) if tag in LANGUAGES else []:
                yield _quad(node, predicate, Literal(term["value"], language=tag))
    if "sitelinks" in entity:
        yield _quad(node, WIKIBASE + "sitelinks", Literal(len(entity["sitelinks"])))
    if kind := _PROPERTY_TYPES.get(entity.get("datatype", "")):
        yield _quad(node, WIKIBASE + "propertyType", NamedNode(WIKIBASE + kind))
    for property_id, statements in (entity.get("claims") or {}).items():
        best = "preferred" if any(each["rank"] == "preferred" for each in statements) else "normal"
        for statement in statements:
            yield from _statement(node, property_id, statement, statement["rank"] == best)


def _statement(node: str, property_id: str, statement: Json, best: bool) -> Iterator[Quad]:
    if (value := _simple(statement["mainsnak"])) is None:
        return
    own = f"{WD}statement/{statement['id'].replace('$', '-') if 'id' in statement else _digest([node, statement])}"
    if best:
        yield _quad(node, WDT + property_id, value)
    yield _quad(node, P + property_id, NamedNode(own))
    yield _quad(own, WIKIBASE + "rank", NamedNode(f"{WIKIBASE}{statement['rank'].capitalize()}Rank"))
    yield from _snak(own, PS + property_id, PSV + property_id, statement["mainsnak"])
    for qualifier_id, snaks in (statement.get("qualifiers") or {}).items():
        for snak in snaks:
            yield from _snak(own, PQ + qualifier_id, PQV + qualifier_id, snak)
    for reference in statement.get("references", ()):
        source = f"http://www.wikidata.org/reference/{_digest(reference['snaks'])}"
        yield _quad(own, REFERENCE, NamedNode(source))
        for predicate in IMPORTED:
            for snak in (reference["snaks"] or {}).get(last_part(predicate), ()):
                yield _quad(source, predicate, _simple(snak) or BlankNode())


def _snak(statement: str, simple: str, full: str, snak: Json) -> Iterator[Quad]:
    if (value := _simple(snak)) is None:
        return
    yield _quad(statement, simple, value)
    data = snak.get("datavalue", {})
    if data.get("type") not in ("time", "quantity"):
        return
    fields = data["value"]
    node = f"http://www.wikidata.org/value/{_digest(fields)}"
    yield _quad(statement, full, NamedNode(node))
    if data["type"] == "time":
        yield _quad(node, WIKIBASE + "timeValue", value)
        yield _quad(node, WIKIBASE + "timePrecision", Literal(int(fields["precision"])))
        yield _quad(node, WIKIBASE + "timeCalendarModel", NamedNode(fields["calendarmodel"]))
        return
    unit = fields.get("unit", "1")
    yield _quad(node, WIKIBASE + "quantityUnit", NamedNode(WD + "Q199" if unit == "1" else unit))
    for key, name in _QUANTITY_FIELDS.items():
        if fields.get(key) is not None:
            yield _quad(node, WIKIBASE + name, _decimal(fields[key]))


def _simple(snak: Json) -> Term | None:
    """None for "no value", and for values that no claim is compared with, such as identifiers."""
    if snak["snaktype"] == "somevalue":
        return BlankNode()
    data = snak.get("datavalue", {})
    value, kind = data.get("value"), data.get("type")
    if kind == "wikibase-entityid" and value.get("entity-type", "item") == "item":
        return NamedNode(WD + (value.get("id") or f"Q{value['numeric-id']}"))
    if kind == "time":
        return Literal(_time(value), datatype=NamedNode(XSD + "dateTime"))
    if kind == "quantity":
        return _decimal(value["amount"])
    return Literal(value) if snak.get("datatype") == "url" and kind == "string" else None


def _time(value: Json) -> str:
    """JSON keeps a date in its own calendar and has no year 0; RDF is Gregorian and has one."""
    if (found := calendars.parts(value["time"])) is None:
        raise ValueError(value["time"])
    year, month, day = found
    date = (year + (year < 0 and value["precision"] >= calendars.YEAR), month or 1, day or 1)
    if value["precision"] >= calendars.DAY and last_part(value["calendarmodel"]) == calendars.JULIAN:
        date = calendars.to_gregorian(date)
    return f"{'-' if date[0] < 0 else ''}{abs(date[0]):04}-{date[1]:02}-{date[2]:02}T00:00:00Z"


def _decimal(amount: object) -> Literal:
    return Literal(str(amount), datatype=NamedNode(XSD + "decimal"))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]
