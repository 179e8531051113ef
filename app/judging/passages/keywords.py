"""The words that a claim turns on, and how many of them a text has."""

import math
from collections import Counter
from collections.abc import Iterable, Set

from app.domain.text.word_lists import content_terms


class Keywords:
    """A claim's terms, each weighed by how rare it is among the sentences that were found."""

    def __init__(self, claim: str, sentences: Iterable[Set[str]]) -> None:
        wanted = content_terms(claim)
        found = [sentence & wanted for sentence in sentences]
        counts = Counter(term for sentence in found for term in sentence)
        self._weights = {term: 1 + math.log((len(found) + 1) / (counts[term] + 1)) for term in sorted(wanted)}
        self._total = sum(self._weights.values()) or 1.0

    def coverage(self, held: Set[str]) -> float:
        return sum(weight for term, weight in self._weights.items() if term in held) / self._total
