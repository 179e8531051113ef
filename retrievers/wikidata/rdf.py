"""Wikidata's RDF model: its namespaces, and the languages that are read."""

from retrievers.errors import SourceError

WD = "http://www.wikidata.org/entity/"
P = "http://www.wikidata.org/prop/"
WDT = P + "direct/"
PS = P + "statement/"
PSV = PS + "value/"
PQ = P + "qualifier/"
PQV = PQ + "value/"
WIKIBASE = "http://wikiba.se/ontology#"
SITELINKS = WIKIBASE + "sitelinks"
PROPERTY_TYPE = WIKIBASE + "propertyType"
INSTANCE_OF = WDT + "P31"
HUMAN = "Q5"
LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel"
DESCRIPTION = "http://schema.org/description"
REFERENCE = "http://www.w3.org/ns/prov#wasDerivedFrom"
IMPORTED = (P + "reference/P143", P + "reference/P4656")
"""A reference with one of these only says which Wikipedia the statement was copied from."""
XSD = "http://www.w3.org/2001/XMLSchema#"

LATIN = ("en", "mul")
SIMPLIFIED = ("zh-hans", "zh-cn")
TRADITIONAL = ("zh-hant", "zh-tw", "zh-hk")
CHINESE = ("zh", *SIMPLIFIED, *TRADITIONAL)
LANGUAGES = (*LATIN, *CHINESE)


class TooManyRowsError(SourceError):
    """A result reached its LIMIT. What is missing might be an end date, so none of it can be used."""


def last_part(address: str) -> str:
    """The id or term at the end of an IRI."""
    return address.replace("#", "/").rpartition("/")[2]
