"""Which of an item's properties are worth fetching for a claim. What the claim means is for the judge to read."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from retrievers.contract import Query
from retrievers.facts import Property
from retrievers.wikidata.catalogue import common_properties
from retrievers.wikidata.names import folded, has_han, stems

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_RARE = 4
"""Of the dates, and of the figures, beyond the common ones."""
_NAMES_EMBEDDED = 4
_FILLERS = frozenset(("a", "an", "the", "is", "was", "are", "were", "be", "been", "has", "have", "had", "it"))
_NEUTRAL_ENDINGS = frozenset(("in", "on", "at"))
_CHINESE_PARTICLES = re.compile("^[于在是的为]+|[于在是的为了]+$")


@lru_cache(maxsize=50_000)
def _key(wording: str) -> str:
    """What two wordings of one name have in common. A closing "of" or "by" stays, for it gives the direction."""
    if has_han(wording):
        return _CHINESE_PARTICLES.sub("", folded(wording))
    words = [stem for stem in stems(wording) if stem not in _FILLERS]
    return " ".join(words[:-1] if len(words) > 1 and words[-1] in _NEUTRAL_ENDINGS else words)


def named_by(attribute: str | None, property_: Property) -> Literal["label", "alias"] | None:
    """Whether the words are one of the property's own names. Those of its sentence count as a label."""
    if not (wording := _key(attribute or "")):
        return None
    sentences = (property_.sentence.replace(" of {subject}", ""), property_.chinese_sentence or "")
    if wording in map(_key, (*property_.labels, *(each.format(subject="", value="") for each in sentences))):
        return "label"
    return "alias" if wording in map(_key, property_.aliases) else None


class Shortlist:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._vectors: dict[str, NDArray[np.float32]] = {}

    def __call__(self, query: Query, held: Sequence[Property], linking: Collection[str]) -> list[Property]:
        """`linking` are the ids of those known to lead to another of the claim's names."""
        common, chosen = common_properties(), []
        for kind in sorted(query.value_kinds):
            rare = []
            for each in (each for each in held if each.kind == kind):
                usual = each.id in common and not common[each.id].listed
                if usual or each.id in linking or named_by(query.attribute, each) or _is_role(query, each):
                    chosen.append(each)
                elif kind != "item":
                    rare.append(each)
            chosen += self._nearest(query.text or query.attribute, rare) if len(rare) > _RARE else rare
        return chosen

    def _nearest(self, words: str | None, choice: Sequence[Property]) -> list[Property]:
        if not words:
            return []
        names = {each.id: (*each.labels, *each.aliases)[:_NAMES_EMBEDDED] for each in choice}
        if new := sorted({words, *(name for listed in names.values() for name in listed)} - self._vectors.keys()):
            self._vectors.update(zip(new, self._embed(new), strict=True))
        nearness = {id_: max(self._vectors[name] @ self._vectors[words] for name in own) for id_, own in names.items()}
        return sorted(choice, key=lambda each: -nearness[each.id])[:_RARE]


def _is_role(query: Query, property_: Property) -> bool:
    """The attribute is nothing but "is a"."""
    return property_.group == "role" and bool(query.attribute) and not _key(query.attribute or "")
