"""A step as plain SPARQL 1.1: a union of single triple patterns, each with its terms in a VALUES clause.

Blazegraph joins a group's patterns before its sub-selects, and other engines have orders of their own. A pattern
that ran before its terms were bound would read all of Wikidata, so nothing here is left to be joined.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from retrievers.contract import Query
from retrievers.http.sparql import Row, iri, table, values
from retrievers.wikidata.rdf import LANGUAGES, PROPERTY_TYPE, WD, P, TooManyRowsError
from retrievers.wikidata.subgraph import Step, Triple

Select = Callable[[str, Sequence[Query]], list[Row]]

_LIMIT = 100_000
_TERMS = 4_000
"""In one request."""
_ENTITY = re.compile(rf"{re.escape(WD)}([PQ]\d+)")
_TAGS = ", ".join(f'"{tag}"' for tag in ("", *LANGUAGES))
_READ = f"FILTER(!isLiteral(?o) || LANG(?o) IN ({_TAGS}))"


def fetch(select: Select, step: Step, about: Sequence[Query]) -> list[Triple]:
    triples = []
    for part in _parts(step):
        if text := query(part):
            rows = select(text, about)
            if len(rows) >= _LIMIT:
                raise TooManyRowsError("its subject has more statements than one reply may hold")
            triples += [Triple(row["s"], row["p"], row.get("o", ""), row.get("tag", "")) for row in rows]
    return triples


def query(step: Step) -> str | None:
    if not (branches := "\n  UNION ".join(f"{{ {branch} }}" for branch in _branches(step))):
        return None
    return f"PREFIX wd: <{WD}>\nSELECT DISTINCT ?s ?p ?o (LANG(?o) AS ?tag) WHERE {{\n  {branches}\n}} LIMIT {_LIMIT}"


def _parts(step: Step) -> Iterator[Step]:
    terms = iter([(name, term) for name, own in vars(step).items() for term in sorted(own, key=str)])
    while some := list(islice(terms, _TERMS)):
        part = Step()
        for name, term in some:
            getattr(part, name).add(term)
        yield part


def _branches(step: Step) -> Iterator[str]:
    outward: dict[str, list[str]] = defaultdict(list)
    inward: dict[str, list[str]] = defaultdict(list)
    for subject, predicate in step.values:
        outward[predicate] += _written(subject)
    for predicate, text in step.subjects:
        inward[predicate].append(str(text))
    if step.properties:
        inward[PROPERTY_TYPE] = _written(*step.properties)
    for predicate, subjects in sorted(outward.items()):
        if subjects:
            yield f"{values('s', subjects)} ?s {iri(predicate)} ?o {_READ} BIND({iri(predicate)} AS ?p)"
    for predicate, objects in sorted(inward.items()):
        yield f"{values('o', objects)} ?s {iri(predicate)} ?o BIND({iri(predicate)} AS ?p)"
    if links := [" ".join(pair) for link in step.links if len(pair := _written(*link)) == 2]:
        yield f"{table('?s ?o', links)} ?s ?p ?o"
    if wholes := _written(*step.wholes):
        yield f"{values('s', wholes)} ?s ?p ?o {_READ}"
    if outlines := _written(*step.outlines):
        yield f'{values("s", outlines)} ?s ?p ?any FILTER(STRSTARTS(STR(?p), "{P}"))'


def _written(*nodes: str) -> list[str]:
    """Without those that a reply gave and no query can name, such as blank nodes."""
    terms = []
    for node in nodes:
        try:
            terms.append(f"wd:{entity[1]}" if (entity := _ENTITY.fullmatch(node)) else iri(node))
        except ValueError:
            continue
    return terms
