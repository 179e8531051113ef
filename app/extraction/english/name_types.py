"""What kind of thing a name stands for."""

from typing import TYPE_CHECKING

from app.domain.values import EntityType
from app.extraction.lexicon import english, entries
from app.extraction.pipelines import ENTITY_TYPES

if TYPE_CHECKING:
    from spacy.tokens import Span

_CATEGORIES: tuple[EntityType, ...] = ("work", "organisation", "place", "product", "event", "person")


def category(noun: str) -> EntityType:
    """What kind of thing a common noun such as "airline" stands for."""
    return next((kind for kind in _CATEGORIES if noun.lower() in english(f"{kind}_nouns")), "other")


def type_of(name: "Span") -> EntityType:
    """The recogniser's type where it gives the whole name one, corrected by the name's own words."""
    first = name[0].lower_
    if first in english("honorifics"):
        return "person"
    labels = {token.ent_type_ for token in name if token.is_alpha and token.lower_ not in ("the", "of")}
    recognised = ENTITY_TYPES.get(labels.pop(), "other") if len(labels) == 1 else "other"
    last = category(name[-1].text) if len(name) > 1 else "other"
    if last in ("organisation", "event"):
        return last
    if "," in name.text and name[-1].ent_type_ == "GPE":
        return "place"
    short = len(name) == 1 or (len(name) == 2 and last == recognised == "other")
    return "person" if short and first in entries("given_names", "names") else recognised
