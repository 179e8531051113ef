"""Wikidata's RDF model: its namespaces, and the languages that are read."""

from collections.abc import Callable, Iterable, Sequence

from retrievers.contract import Query
from retrievers.sparql import Row

Select = Callable[[str, Sequence[Query]], list[Row]]
"""Runs a SELECT query on behalf of some claims, at an endpoint or on the snapshot."""

WD = "http://www.wikidata.org/entity/"
P = "http://www.wikidata.org/prop/"
WDT = P + "direct/"
PS = P + "statement/"
PSV = PS + "value/"
PQ = P + "qualifier/"
PQV = PQ + "value/"
WIKIBASE = "http://wikiba.se/ontology#"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
DESCRIPTION = "http://schema.org/description"
REFERENCE = "http://www.w3.org/ns/prov#wasDerivedFrom"
IMPORTED = (P + "reference/P143", P + "reference/P4656")
"""A reference with one of these only says which Wikipedia the statement was copied from."""
XSD = "http://www.w3.org/2001/XMLSchema#"

# Each exactly once: QLever predefines none, and Blazegraph rejects a repeat.
PREFIXES = f"""PREFIX wd: <{WD}>
PREFIX wdt: <{WDT}>
PREFIX p: <{P}>
PREFIX ps: <{PS}>
PREFIX wikibase: <{WIKIBASE}>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX skos: <http://www.w3.org/2004/02/skos/core#>
PREFIX schema: <http://schema.org/>
"""

LATIN = ("en", "mul")
SIMPLIFIED = ("zh-hans", "zh-cn")
TRADITIONAL = ("zh-hant", "zh-tw", "zh-hk")
CHINESE = ("zh", *SIMPLIFIED, *TRADITIONAL)
LANGUAGES = (*LATIN, *CHINESE)


class TooManyRowsError(Exception):
    """A result reached its LIMIT. What is missing might be an end date, so none of it can be used."""


def last_part(address: str) -> str:
    """The id or term at the end of an IRI."""
    return address.replace("#", "/").rpartition("/")[2]


def in_languages(variable: str, languages: Iterable[str] = LANGUAGES) -> str:
    tags = ", ".join(f'"{tag}"' for tag in languages)
    return f"FILTER(LANG(?{variable}) IN ({tags}))"
