"""DBpedia: Wikipedia's infoboxes as triples, put back into sentences."""

import re
from collections.abc import Sequence
from datetime import date
from urllib.parse import unquote

from retrievers.context import Context, Policy
from retrievers.contract import Finding, Outcome, Query, Tier
from retrievers.errors import SourceError
from retrievers.http.sparql import Endpoint, IncompleteReplyError, Row, literal
from retrievers.searching import NOT_ASKED, outcome
from retrievers.tiers import failure

_PUBLIC_URL = "https://dbpedia.org/sparql"
_RESOURCE = "http://dbpedia.org/resource/"
_MOST_ROWS = 500
_STATEMENTS = """PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX dbo: <http://dbpedia.org/ontology/>
SELECT DISTINCT ?thing ?property ?value WHERE {{
  {{ ?thing rdfs:label {name} }} UNION {{ ?alias rdfs:label {name} ; dbo:wikiPageRedirects ?thing }}
  ?thing ?property ?value .
  FILTER (STRSTARTS(STR(?thing), "http://dbpedia.org/resource/"))
  FILTER (STRSTARTS(STR(?property), "http://dbpedia.org/ontology/"))
  FILTER (!STRSTARTS(STR(?property), "http://dbpedia.org/ontology/wikiPage"))
  FILTER (!isLiteral(?value) || LANG(?value) = "" || LANG(?value) = "en")
}} ORDER BY ?thing ?property ?value LIMIT {limit}"""
# Other numbers come without their unit (an area in square metres, a running time in seconds) and would mislead.
_COUNTED = re.compile(r"^(?:populationTotal|numberOf\w+|\w+Year)$")
_PROSE = ("abstract", "description")


class DBpedia:
    name = "dbpedia"
    tier: Tier = "knowledge"
    remote = True

    def __init__(self, context: Context) -> None:
        own = context.settings.dbpedia_url
        self.policy = Policy(self.name, per_minute=None if own else 120, timeout_s=30)
        self._endpoint = Endpoint(own or _PUBLIC_URL, context.http, self.policy)

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        groups: dict[tuple[str | None, str], list[Query]] = {}
        for query in queries:
            groups.setdefault((query.subject, query.language), []).append(query)
        found = {key: self._describe(about) for key, about in groups.items()}
        return [found[query.subject, query.language] for query in queries]

    def _describe(self, about: Sequence[Query]) -> Outcome:
        if not about[0].subject:
            return NOT_ASKED
        text = _STATEMENTS.format(name=literal(about[0].subject, about[0].language), limit=_MOST_ROWS)
        try:
            return outcome(_findings(self._endpoint.select(text, about)))
        except IncompleteReplyError as error:
            return outcome(_findings(error.rows), str(error))
        except SourceError as error:
            return failure(error)


def _findings(rows: Sequence[Row]) -> list[Finding]:
    things: dict[str, dict[str, list[str]]] = {}
    for row in rows:
        attribute = row.get("property", "").rpartition("/")[2]
        if "thing" in row and (value := _in_words(attribute, row.get("value", ""))):
            things.setdefault(row["thing"], {}).setdefault(attribute, []).append(value)
    return [
        Finding(
            text="\n".join(_sentence(_title(thing), *each) for each in attributes.items()),
            url=thing,
            title=_title(thing),
        )
        for thing, attributes in things.items()
    ]


def _title(resource: str) -> str:
    return unquote(resource.removeprefix(_RESOURCE)).replace("_", " ")


def _in_words(attribute: str, value: str) -> str | None:
    if value.startswith(_RESOURCE):
        return None if "__" in value else _title(value)  # Double underscores mark nodes that have no article.
    if value.startswith("http") or (
        re.fullmatch(r"[-+\d.eE]+(?<!-\d\d-\d\d)", value) and not _COUNTED.match(attribute)
    ):
        return None
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        return value
    try:
        day = date.fromisoformat(value)
    except ValueError:
        return None
    # A year alone is stored as its first day.
    return str(day.year) if (day.month, day.day) == (1, 1) else f"{day.day} {day:%B} {day.year}"


def _sentence(title: str, attribute: str, values: Sequence[str]) -> str:
    if attribute in _PROSE:
        return values[0]
    words = re.sub("(?<=[a-z])(?=[A-Z])", " ", attribute).lower()
    return f"The {words} of {title} {'is' if len(values) == 1 else 'includes'} {', '.join(values)}."


build = DBpedia
