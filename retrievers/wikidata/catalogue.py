"""Wikidata's properties with their own names, read from the endpoint."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from retrievers.contract import Query
from retrievers.sparql import values
from retrievers.wikidata.names import has_han, simplified
from retrievers.wikidata.rdf import LABEL, PREFIXES, Select, in_languages, last_part

Kind = Literal["date", "quantity", "item"]
_KINDS: dict[str, Kind] = {"Time": "date", "Quantity": "quantity", "WikibaseItem": "item"}
_PREPOSITIONS = (" by", " of", " in", " on", " at", " to", " for", " from", " with", " after")

_QUERY = """SELECT ?property ?type ?via ?name WHERE {{
  {{ VALUES ?type {{ wikibase:Time wikibase:Quantity wikibase:WikibaseItem }}
    ?property wikibase:propertyType ?type . {names} }}
  UNION {{ {common} {names} }}
}} LIMIT 100000"""


class Common(BaseModel):
    """A row of data/properties.toml."""

    kind: Kind
    label: str
    reads: str
    chinese: str | None = None
    about: Literal["person", "thing"] | None = None
    group: str | None = None


@dataclass
class Property:
    id: str
    kind: Kind
    label: str
    chinese_label: str | None = None
    names: list[str] = field(default_factory=list)
    """Labels, then aliases."""

    @property
    def chinese_sentences(self) -> tuple[str, ...]:
        common = common_properties().get(self.id)
        labelled = (
            self.chinese_label and self.kind != "date" and f"{{subject}}的{_plain(self.chinese_label)}是{{value}}"
        )
        return tuple(form for form in (common and common.chinese, labelled) if isinstance(form, str))

    @property
    def sentence(self) -> str:
        if common := common_properties().get(self.id):
            return common.reads
        label = _plain(self.label)
        if label.startswith("has "):
            return f"{{subject}} {label} {{value}}"
        if label.endswith(_PREPOSITIONS):
            return f"{{subject}} {'' if label.split()[0].endswith('s') else 'is '}{label} {{value}}"
        return f"The {label} of {{subject}} is {{value}}"


def _plain(label: str) -> str:
    """Safe inside a format string."""
    return label.replace("{", "{{").replace("}", "}}")


@cache
def common_properties() -> dict[str, Common]:
    table = tomllib.loads((files("retrievers.wikidata") / "data/properties.toml").read_text("utf-8"))
    return {id_: Common(**row) for id_, row in table.items()}


def fetch(select: Select, about: Sequence[Query]) -> dict[str, Property]:
    """Every property whose value is a time, a quantity or an item: a few thousand."""
    common = common_properties()
    names = f"?property ?via ?name FILTER(?via IN (rdfs:label, skos:altLabel)) {in_languages('name')}"
    text = _QUERY.format(names=names, common=values("property", (f"wd:{id_}" for id_ in common)))
    found = {id_: Property(id_, row.kind, row.label, names=[row.label]) for id_, row in common.items()}
    rows = select(PREFIXES + text, about)
    for row in sorted(rows, key=lambda row: (row["via"] != LABEL, has_han(row["name"]), len(row["name"]), row["name"])):
        id_, name = last_part(row["property"]), simplified(row["name"])
        if id_ not in found:
            found[id_] = Property(id_, _KINDS[last_part(row["type"])], name)
        if row["via"] == LABEL and has_han(name):
            found[id_].chinese_label = found[id_].chinese_label or name
        if name not in found[id_].names:
            found[id_].names.append(name)
    return found
