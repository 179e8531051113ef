"""What a search says of a claim whose own words stay home: the label of the nearest Wikidata property."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from app.domain.claims import Claim
from retrievers.facts import Kind
from retrievers.wikidata.catalogue import Common, common_properties
from retrievers.wikidata.properties import Embed

_NEAR = 0.7


def _bare(template: str) -> str:
    return " ".join(template.format(subject=" ", value=" ").split())


class Labels:
    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._wordings = [
            (each, wording)
            for each in common_properties().values()
            for wording in (each.label, _bare(each.reads), _bare(each.chinese))
        ]

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        return self._embed([wording for _, wording in self._wordings])

    def __call__(self, claim: Claim, kinds: frozenset[Kind]) -> str | None:
        """`kinds` are those of its values."""
        known = common_properties().get(claim.statement[1]) if claim.statement else self._nearest(claim, kinds)
        if known is None:
            return None
        return _bare(known.chinese) if claim.language == "zh" else known.label

    def _nearest(self, claim: Claim, kinds: frozenset[Kind]) -> Common | None:
        if not claim.predicate:
            return None
        nearness = self._vectors @ self._embed([claim.predicate])[0]
        ranked = (self._wordings[index][0] for index in np.argsort(-nearness) if nearness[index] >= _NEAR)
        return next((each for each in ranked if each.kind in kinds), None)
