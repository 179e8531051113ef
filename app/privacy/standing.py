"""Whether a name is public, by the lists, the user's rules, and what else the namespace holds."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from app.domain.claims import Span
from app.domain.text.terms import has_han
from app.domain.values import EntityType
from app.extraction.lexicon import entries
from app.privacy.names import is_listed, longer_names, name_key, short_forms, spans_of
from app.privacy.passages import passages_with
from app.privacy.public_names import PublicNames
from app.privacy.reading import PrivacyReader
from app.store.privacy import Remembered, Rule

Standing = Literal["approved", "public", "unlisted", "own", "private"]
"""`own` seems to be of the user's own life. `private` is so by the user's word, or is a speaker."""

_MOST_PASSAGES = 24
_OWN = 0.7
_OWN_AS_ONE_WORD = 0.45
"""Nearly every first name and code name is some article's title, so that the list says little for one word."""
_OWN_BY_SHORT_FORM = 0.8
_PEOPLE: tuple[EntityType, ...] = ("person", "other")


@dataclass(frozen=True)
class Standings:
    public: PublicNames
    read: PrivacyReader
    rules: Sequence[Rule]
    speakers: Sequence[str]
    holders: Sequence[Remembered]
    """The memories that hold the claim in question."""
    mentioning: Callable[[Sequence[str]], Sequence[Remembered]]

    def of(self, name: str, kind: EntityType = "other") -> Standing:
        key = name_key(name)
        if key in map(name_key, (*self._ruled("refused"), *self.speakers)) or is_listed(name, self._ruled("name")):
            return "private"
        if key in map(name_key, self._ruled("approved")):
            return "approved"
        if is_listed(name, self.speakers) or (kind in _PEOPLE and self._is_half_a_name(name, kind)):
            return "own"
        if self._is_read_as_own(name, kind):
            return "own"
        is_public = self.public.has_place(name) if kind == "place" else name in self.public
        return "public" if is_public else "unlisted"

    @property
    def private(self) -> list[str]:
        return [*self._ruled("name"), *self._ruled("refused"), *self.speakers]

    def _ruled(self, kind: str) -> list[str]:
        return [rule.value for rule in self.rules if rule.kind == kind]

    def _is_half_a_name(self, name: str, kind: EntityType) -> bool:
        """A lone first name, or the surname of someone whom the text names in full and no list does."""
        if not _is_one_word(name):
            return False
        if name_key(name) in entries("given_names", "names") or self.public.is_first_name(name):
            return True
        in_full = (each for memory in self.holders for each in longer_names(name, memory.text))
        return kind == "person" and not has_han(name) and any(each not in self.public for each in in_full)

    def _is_read_as_own(self, name: str, kind: EntityType) -> bool:
        forms = short_forms(name) if kind in (*_PEOPLE, "organisation") else []
        memories = [*self.holders, *self.mentioning([name, *forms])]
        places = islice(_places(name, forms, memories), _MOST_PASSAGES)
        return any(self.read(passage).role(span).own >= bar for passage, span, bar in places)


def _is_one_word(name: str) -> bool:
    return len(name) <= 2 if has_han(name) else " " not in name_key(name)


def _places(name: str, forms: Sequence[str], memories: Sequence[Remembered]) -> Iterator[tuple[str, Span, float]]:
    """Where the name stands, in full or short, each with the probability from which it is taken for the user's own."""
    for memory in memories:
        for passage in passages_with(memory, name):
            bar = _OWN_AS_ONE_WORD if _is_one_word(name) else _OWN
            yield from ((passage, span, bar) for span in spans_of(name, passage)[:2])
        for form in forms:
            for passage in passages_with(memory, form):
                if not (spans_of(name, passage) or (not has_han(form) and longer_names(form, passage))):
                    written = (span for span in spans_of(form, passage) if not re.match("[a-z]", passage[span[0]]))
                    yield from ((passage, span, _OWN_BY_SHORT_FORM) for span in islice(written, 2))
