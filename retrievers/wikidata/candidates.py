"""The first request: the items that bear each name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from retrievers.contract import Query
from retrievers.sparql import Row, literal, table, values
from retrievers.wikidata.names import SHORTENED, spellings, tags
from retrievers.wikidata.rdf import LABEL, PREFIXES, WD, P, Select, TooManyRowsError, last_part

_LIMIT = 10_000
_ALIAS = 0.1
"""How much less likely an item is when the name is only its alias."""
# Disambiguation pages, categories, templates, lists, family names, given names, scholarly articles.
_NO_SUBJECTS = frozenset(
    ("Q4167410", "Q22808320", "Q4167836", "Q11266439", "Q13406463", "Q101352", "Q202444", "Q12308941", "Q11879590",
     "Q3409032", "Q13442814")
)  # fmt: skip

_QUERY = """SELECT ?name ?via ?item ?sitelinks ?description (GROUP_CONCAT(DISTINCT ?trait; SEPARATOR=" ") AS ?traits)
WHERE {{
  {items}
  ?item ?key ?value .
  FILTER(?key = rdfs:label || STRSTARTS(STR(?key), "{p}"))
  BIND(IF(?key = wdt:P31, STRAFTER(STR(?value), "{wd}"), REPLACE(STR(?key), "^.*/", "")) AS ?trait)
  OPTIONAL {{ ?item wikibase:sitelinks ?sitelinks }}
  OPTIONAL {{ ?item schema:description ?description FILTER(LANG(?description) = "en") }}
}}
GROUP BY ?name ?via ?item ?sitelinks ?description ORDER BY DESC(?sitelinks) LIMIT {limit}"""


@dataclass(frozen=True)
class Candidate:
    id: str
    closeness: float
    """1 where the name as written is its label."""
    sitelinks: int | None
    description: str
    properties: frozenset[str]
    types: frozenset[str]


def by_name(select: Select, names: Iterable[str], about: Sequence[Query]) -> dict[str, list[Candidate]]:
    wanted = {name: spellings(name) for name in names}
    literals = {literal(text, tag) for spelt in wanted.values() for text in spelt for tag in tags(text)}
    # One table of pairs: given a table of the two predicates alone, Oxigraph starts from it and reads every label.
    pairs = table("?name ?via", (f"{name} {via}" for name in literals for via in ("rdfs:label", "skos:altLabel")))
    items = f"{pairs} ?item ?via ?name ."
    rows = _rows(select, items, about) if literals else []
    # The rows cut off are the least prominent, which a lone claim can do without.
    if len(rows) >= _LIMIT and len(about) > 1:
        raise TooManyRowsError
    by_spelling: dict[str, list[Row]] = {}
    for row in rows:
        by_spelling.setdefault(row["name"], []).append(row)
    return {name: _bearers(spelt, by_spelling) for name, spelt in wanted.items()}


def _bearers(spelt: Mapping[str, float], by_spelling: Mapping[str, Sequence[Row]]) -> list[Candidate]:
    found = [(row, closeness) for text, closeness in spelt.items() for row in by_spelling.get(text, ())]
    found = [(row, closeness) for row, closeness in found if closeness > SHORTENED] or found
    return _closest(_candidate(row, closeness * (1.0 if row["via"] == LABEL else _ALIAS)) for row, closeness in found)


def by_id(select: Select, hits: Mapping[str, Sequence[str]], about: Sequence[Query]) -> dict[str, list[Candidate]]:
    """For the ids that a search gave for each name."""
    ids = [f"wd:{item}" for found in hits.values() for item in found]
    rows = {last_part(row["item"]): row for row in _rows(select, values("item", ids), about)} if ids else {}
    return {
        name: _closest(_candidate(rows[item], 1.0) for item in found if item in rows) for name, found in hits.items()
    }


def _rows(select: Select, items: str, about: Sequence[Query]) -> list[Row]:
    rows = select(PREFIXES + _QUERY.format(items=items, wd=WD, p=P, limit=_LIMIT), about)
    return [row for row in rows if row.get("item", "").startswith(WD + "Q") and last_part(row["item"])[1:].isdigit()]


def _candidate(row: Row, closeness: float) -> Candidate:
    traits = row.get("traits", "").split()
    types = frozenset(trait for trait in traits if trait[0] == "Q")
    properties = {trait for trait in traits if trait[0] == "P" and trait[1:].isdigit()} | ({"P31"} if types else set())
    sitelinks = int(row["sitelinks"]) if row.get("sitelinks", "").isdigit() else None
    return Candidate(
        last_part(row["item"]), closeness, sitelinks, row.get("description", ""), frozenset(properties), types
    )


def _closest(candidates: Iterable[Candidate]) -> list[Candidate]:
    ordered = sorted(candidates, key=lambda candidate: (candidate.closeness, candidate.id))
    return list({each.id: each for each in ordered if not each.types or each.types - _NO_SUBJECTS}.values())
