"""Which of an item's properties a claim's wording may mean: by their own names first, then by embeddings."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from retrievers.facts import Wording
from retrievers.wikidata.catalogue import Kind, Property, common_properties
from retrievers.wikidata.names import folded, has_han, stems

Embed = Callable[[Sequence[str]], NDArray[np.float32]]

_SHORTLIST: dict[Kind, int] = {"date": 6, "quantity": 12, "item": 6}
_NAMES_EMBEDDED = 6
_COMMON_BONUS = 0.1
_FILLERS = frozenset(("a", "an", "the", "is", "was", "are", "were", "be", "been", "has", "have", "had", "it"))
_NEUTRAL_ENDINGS = frozenset(("in", "on", "at"))
_CHINESE_PARTICLES = re.compile("^[于在是的为]+|[于在是的为了]+$")


@dataclass(frozen=True)
class Match:
    property: Property
    wording: Wording


def key(wording: str) -> str:
    """What two wordings of one name have in common. A closing "of" or "by" stays, for it gives the direction."""
    if has_han(wording):
        return _CHINESE_PARTICLES.sub("", folded(wording))
    words = [stem for stem in stems(wording) if stem not in _FILLERS]
    return " ".join(words[:-1] if len(words) > 1 and words[-1] in _NEUTRAL_ENDINGS else words)


class Matcher:
    def __init__(self, properties: Mapping[str, Property], embed: Embed) -> None:
        self.properties = properties
        self._embed = embed
        self._vectors: dict[str, NDArray[np.float32]] = {}
        self._bearers: dict[tuple[Kind, str], set[str]] = {}
        self._owners: dict[tuple[Kind, str], set[str]] = {}
        for each in properties.values():
            own = [each.label, each.chinese_label or ""]
            if common := common_properties().get(each.id):
                own.append(common.reads.removeprefix("The ").replace(" of {subject}", "").format(subject="", value=""))
                own.append((common.chinese or "").format(subject="", value=""))
            for name in (*own, *each.names):
                self._bearers.setdefault((each.kind, key(name)), set()).add(each.id)
            for name in own:
                self._owners.setdefault((each.kind, key(name)), set()).add(each.id)

    def shortlist(self, attribute: str, kind: Kind, held: Collection[str]) -> list[Match]:
        """Of the properties `held`, those worth fetching, the likeliest first."""
        choice = [each for id_ in sorted(held) if (each := self.properties.get(id_)) and each.kind == kind]
        wording = key(attribute)
        if not wording:  # Nothing but "is a".
            return [Match(each, "alias") for each in choice if _group(each.id) == "role"]
        owners, bearers = self._owners.get((kind, wording), set()), self._bearers.get((kind, wording), set())
        groups = {_group(id_) for id_ in bearers} - {None}
        if owners & {each.id for each in choice}:
            choice = [each for each in choice if each.id in bearers or _group(each.id) in groups]
        elif len(choice) > _SHORTLIST[kind]:
            choice = self._by_meaning(attribute, choice)
        choice.sort(key=lambda each: (each.id not in owners, each.id not in bearers, _group(each.id) not in groups))

        def how(id_: str) -> Wording:
            # A figure's unit rules out most of what a broad alias might also mean.
            if id_ in owners or (kind == "quantity" and bearers == {id_}):
                return "own"
            if id_ in bearers or (not owners and _group(id_) == "location" and "location" in groups):
                return "alias"
            return "taken" if owners and _group(id_) not in groups else "similar"

        return [Match(each, how(each.id)) for each in choice[: _SHORTLIST[kind]]]

    def _by_meaning(self, attribute: str, choice: list[Property]) -> list[Property]:
        names = {each.id: each.names[:_NAMES_EMBEDDED] for each in choice}
        if new := sorted({name for listed in names.values() for name in listed} - self._vectors.keys()):
            self._vectors.update(zip(new, self._embed(new), strict=True))
        asked = self._embed([attribute])[0]
        nearness = {
            id_: max(float(self._vectors[name] @ asked) for name in listed)
            + _COMMON_BONUS * (id_ in common_properties())
            for id_, listed in names.items()
        }
        nearest = max(nearness, key=nearness.__getitem__)
        kin = _group(nearest) or nearest
        return sorted(choice, key=lambda each: ((_group(each.id) or each.id) != kin, -nearness[each.id]))


def _group(property_id: str) -> str | None:
    common = common_properties().get(property_id)
    return common.group if common else None
