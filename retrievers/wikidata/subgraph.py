"""The second request: the triples around some statements and items, as a small graph in memory."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from retrievers.contract import Query
from retrievers.facts import Item
from retrievers.sparql import Row, table, values
from retrievers.wikidata.names import has_han
from retrievers.wikidata.rdf import (
    ALIAS,
    IMPORTED,
    LABEL,
    LANGUAGES,
    LATIN,
    PREFIXES,
    REFERENCE,
    WD,
    WDT,
    Select,
    TooManyRowsError,
    in_languages,
    last_part,
)

_LIMIT = 60_000
_UPWARDS = ("P131", "P276")
"""Followed all the way. The others in `_CONTAINERS` are followed one step: not all of a country is in its continent."""
_CONTAINERS = (*_UPWARDS, "P17", "P30", "P706", "P361")
_FIELDS = ("timeValue", "timePrecision", "timeCalendarModel", "quantityAmount", "quantityUnit", "quantityLowerBound",
           "quantityUpperBound")  # fmt: skip


@dataclass
class Wanted:
    statements: set[tuple[str, str]] = field(default_factory=set)
    """(item, property)"""
    valued: set[tuple[str, str]] = field(default_factory=set)
    """Those of `statements` whose values are items, to be described too."""
    subjects: set[str] = field(default_factory=set)
    """Items whose labels, types and occupations are needed."""
    places: set[str] = field(default_factory=set)
    """Items whose labels, types and containers are needed."""
    connections: set[tuple[str, str]] = field(default_factory=set)
    """Pairs of items that a statement may link."""


class Subgraph:
    def __init__(self, rows: Iterable[Row]) -> None:
        self._edges: dict[str, dict[str, dict[tuple[str, str], None]]] = {}
        for row in sorted(rows, key=lambda row: row["o"]):
            self._edges.setdefault(row["s"], {}).setdefault(row["p"], {})[row["o"], row.get("tag", "")] = None

    def all(self, subject: str, predicate: str) -> list[str]:
        return [value for value, _ in self._edges.get(subject, {}).get(predicate, ())]

    def one(self, subject: str | None, predicate: str) -> str | None:
        return next(iter(self.all(subject or "", predicate)), None)

    def links(self, item_id: str, other_id: str) -> bool:
        return any((WD + other_id, "") in found for found in self._edges.get(WD + item_id, {}).values())

    def label(self, item_id: str, languages: Sequence[str] = LANGUAGES) -> str | None:
        labels = {tag: text for text, tag in self._edges.get(WD + item_id, {}).get(LABEL, ())}
        return next((labels[tag] for tag in (*languages, *LANGUAGES) if tag in labels), None)

    def kinds(self, item_id: str, properties: Sequence[str] = ("P31",)) -> tuple[str, ...]:
        found = (self.label(last_part(kind)) for id_ in properties for kind in self.all(WD + item_id, WDT + id_))
        return tuple(label for label in found if label and not has_han(label))

    def item(self, item_id: str, languages: Sequence[str]) -> Item:
        node = WD + item_id
        chain = {node}
        while above := {parent for place in chain for parent in self._step(place, _UPWARDS)} - chain:
            chain |= above
        countries = {country for place in chain for country in self.all(place, WDT + "P17")}
        within = {container for place in chain for container in self._step(place, _CONTAINERS)}
        within |= {continent for country in countries for continent in self.all(country, WDT + "P30")}
        return Item(
            id=item_id,
            label=self.label(item_id, languages),
            names=(*self.all(node, LABEL), *self.all(node, ALIAS)),
            types=self.kinds(item_id),
            within=frozenset(map(last_part, within - {node})),
            countries=frozenset(map(last_part, countries)),
            administered=bool(self.all(node, WDT + "P131")),
        )

    def _step(self, place: str, properties: Sequence[str]) -> list[str]:
        return [container for id_ in properties for container in self.all(place, WDT + id_)]


def fetch(select: Select, wanted: Wanted, about: Sequence[Query]) -> Subgraph:
    if not wanted.statements:
        return Subgraph(())
    branches = "\n  UNION ".join(f"{{ {branch} }}" for branch in _branches(wanted))
    text = f"SELECT DISTINCT ?s ?p ?o (LANG(?o) AS ?tag) WHERE {{\n  {branches}\n}} LIMIT {_LIMIT}"
    rows = select(PREFIXES + text, about)
    if len(rows) >= _LIMIT:
        raise TooManyRowsError
    return Subgraph(rows)


def _branches(wanted: Wanted) -> list[str]:
    """Each starts from bound items, and gives triples rather than their product."""
    claims = [f"wd:{item} p:{id_}" for item, id_ in wanted.statements]
    truths = [f"wd:{item} wdt:{id_}" for item, id_ in wanted.statements]
    statement = f"{table('?item ?claim', claims)} ?item ?claim"
    fields = ", ".join(f"wikibase:{name}" for name in _FIELDS)
    branches = [
        f"{table('?s ?p', claims + truths)} ?s ?p ?o",
        f"{statement} ?s . ?s ?p ?o",
        f'{statement} ?it . ?it ?key ?s FILTER(CONTAINS(STR(?key), "/value/")) ?s ?p ?o FILTER(?p IN ({fields}))',
        f"{statement} ?it . ?it <{REFERENCE}> ?s . ?s ?p ?o FILTER(?p IN ({', '.join(f'<{p}>' for p in IMPORTED)}))",
    ]
    if wanted.subjects:
        start = values("x", (f"wd:{item}" for item in wanted.subjects))
        branches += _described(start, ["wdt:P31", "wdt:P106"], ["rdfs:label"])
    if wanted.places:
        start = values("x", (f"wd:{item}" for item in wanted.places))
        branches += [*_described(start, ["wdt:P31"], ["rdfs:label"]), *_contained(start)]
    if wanted.valued:
        mains = table("?item ?claim ?main", (f"wd:{item} p:{id_} ps:{id_}" for item, id_ in wanted.valued))
        directs = table("?item ?direct", (f"wd:{item} wdt:{id_}" for item, id_ in wanted.valued))
        either = f"{{ {mains} ?item ?claim ?it . ?it ?main ?x }} UNION {{ {directs} ?item ?direct ?x }}"
        start = f"{{ SELECT DISTINCT ?x WHERE {{ {either} }} }}"
        branches += [*_described(start, ["wdt:P31"], ["rdfs:label", "skos:altLabel"]), *_contained(start)]
    if wanted.connections:
        pairs = table("?s ?o", (f"wd:{item} wd:{other}" for item, other in wanted.connections))
        branches.append(f"{pairs} ?s ?p ?o")
    return branches


def _described(start: str, kinds: Sequence[str], names: Sequence[str]) -> list[str]:
    english = in_languages("o", LATIN)
    return [
        *(f"{start} ?x {name} ?o {in_languages('o')} BIND(?x AS ?s) BIND({name} AS ?p)" for name in names),
        *(f"{start} ?x {kind} ?o BIND(?x AS ?s) BIND({kind} AS ?p)" for kind in kinds),
        *(f"{start} ?x {kind} ?s . ?s rdfs:label ?o {english} BIND(rdfs:label AS ?p)" for kind in kinds),
    ]


def _contained(start: str) -> list[str]:
    upwards = "|".join(f"wdt:{id_}" for id_ in _UPWARDS)
    containers = ", ".join(f"wdt:{id_}" for id_ in _CONTAINERS)
    return [
        f"{start} ?x ({upwards})* ?s . ?s ?p ?o FILTER(?p IN ({containers}))",
        f"{start} ?x wdt:P17 ?s . ?s wdt:P30 ?o BIND(wdt:P30 AS ?p)",
    ]
