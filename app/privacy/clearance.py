"""The gate's decision on one claim, given what the namespace knows. No I/O."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from app.domain.claims import Claim
from app.domain.terms import has_han, simplified
from app.domain.values import Name
from app.privacy.cues import has, is_well_known, name_key
from app.privacy.names import contains, is_listed, occurs_privately
from app.privacy.queries import other_names
from app.privacy.wording import is_sensitive, private_parts, private_sign, without_names
from app.store.privacy import Remembered

_LONGEST_NAME = 120
_LONGEST_WORDING = 60
_LONGEST_CHINESE_WORDING = 12
_THINGS = ("organisation", "place", "work", "product", "event")


@dataclass(frozen=True)
class Surroundings:
    holders: Sequence[Remembered]
    """The memories that hold the claim."""
    listed: Sequence[str]
    """Speakers and the private list."""
    mentioning: Callable[[str], Sequence[Remembered]]
    """The memories in which a name may occur, in full or in part."""
    in_snapshot: Callable[[str], bool]
    strict: bool = False


class Clearance:
    def __init__(self, claim: Claim, around: Surroundings) -> None:
        self._claim = claim
        self._around = around
        self._types = {name_key(mention.name): mention.type for mention in claim.mentions}
        self._privacy: dict[str, bool] = {}
        self.value = claim.object.text if isinstance(claim.object, Name) else None
        if isinstance(claim.object, Name):
            self._types.setdefault(name_key(claim.object.text), claim.object.type)
        self.anchor = claim.subject or next(iter(other_names(claim)), "")
        """The name that a search would be about."""
        self.names = [name for name in (self.anchor, self.value, *(each.name for each in claim.mentions)) if name]

    def objection(self) -> str | None:
        """Why nothing of the claim may leave."""
        if sign := private_sign(self._claim.text, self.names) or private_sign(self.anchor, self.names):
            return sign
        if not self.anchor or len(self.anchor) > _LONGEST_NAME:
            return "it names nothing that could be looked up"
        if self._around.strict and not self._around.in_snapshot(self.anchor):
            return "strict mode is on, and its subject is not in the local snapshot"
        famous = self._is_famous(self.anchor)
        if any(self._is_private(name) for name in self.names if not famous or contains(self.anchor, name)):
            return "it names someone or something from the user's own life"
        if is_sensitive(self._claim.text, self.names) and (self._mixed or not famous):
            return "it touches on health, money, work or home"
        if not (famous or self._encyclopaedic or self._about_a_public_thing()):
            return "it does not read like a public fact"
        if self._mixed and self._is_person(self.anchor) and not has_han(self.anchor) and " " not in self.anchor:
            return "it names a person by one name, in a personal memory"
        return None

    def passes(self, name: str) -> bool:
        """Whether a name besides the subject may leave with it."""
        if len(name) > _LONGEST_NAME or (self._around.strict and not self._around.in_snapshot(name)):
            return False
        if self._is_private(name):
            return False
        return self._is_famous(name) or self._encyclopaedic or not (self._mixed or self._is_person(name))

    def wording(self, words: str | None) -> str | None:
        """An attribute or a description, if it is short and hides no name or number."""
        if not words or len(words) > (_LONGEST_CHINESE_WORDING if has_han(words) else _LONGEST_WORDING):
            return None
        if private_sign(words) or re.search(r"\d", words) or is_listed(words, self._around.listed):
            return None
        if (self._mixed or self._around.strict) and not has(simplified(words), "encyclopaedic"):
            return None
        inner = [name for name in self.names if contains(words, name)] + re.findall(r"\b[A-Z][a-z][\w-]*", words)
        return words if all(map(self.passes, inner)) else None

    def is_wholly_public(self) -> bool:
        """Whether the sentence itself may leave, and not only its names and attribute."""
        unrecognised = re.findall(r"(?<=\w )[A-Z][a-z]\w+", without_names(self._claim.text, self.names))
        if self._around.strict or (self._mixed and not self._encyclopaedic):
            return False
        return all(map(self.passes, self.names)) and not any(map(self._is_private, set(unrecognised) - {"Name"}))

    @cached_property
    def _mixed(self) -> bool:
        return any(private_parts(memory, self.names) for memory in self._around.holders)

    @cached_property
    def _encyclopaedic(self) -> bool:
        """It, or in a wholly public memory another claim on its subject, is of the kind that reference works make."""
        texts = [self._claim.text]
        if not self._mixed:
            siblings = (claim for memory in self._around.holders for claim in memory.claims)
            texts += [claim.text for claim in siblings if claim.subject == self.anchor]
        named = self._claim.subject is not None and not self._is_common(self.anchor)
        return any(has(simplified(text.replace(self.anchor, "") if named else text), "encyclopaedic") for text in texts)

    def _about_a_public_thing(self) -> bool:
        claim = self._claim
        if self._mixed or claim.tense == "future" or self._is_person(self.anchor):
            return False
        if has(simplified(claim.text), "general_knowledge") or claim.topic == "science":
            return True
        inside = [kind for key, kind in self._types.items() if contains(self.anchor, key)]
        if "person" in inside:
            return False
        # A recogniser often takes an unusual person's name for a firm's, so the user's own words need more than that.
        from_outside = all(memory.origin == "external" for memory in self._around.holders)
        return any(kind in _THINGS for kind in inside) and (
            from_outside or claim.topic == "news" or any(map(self._is_famous, self.names))
        )

    def _is_person(self, name: str) -> bool:
        return self._types.get(name_key(name)) == "person"

    def _is_common(self, name: str) -> bool:
        return (
            name_key(name) not in self._types
            and not has_han(name)
            and name[1:].islower()
            and (" " in name or name.islower() or has(self._claim.text, "general_knowledge"))
        )

    def _is_famous(self, name: str) -> bool:
        return is_well_known(name) and not (self._is_person(name) and has(self._claim.text, "affairs", "health"))

    def _is_private(self, name: str) -> bool:
        if name not in self._privacy:
            self._privacy[name] = self._look_up(name)
        return self._privacy[name]

    def _look_up(self, name: str) -> bool:
        person, famous = self._is_person(name), self._is_famous(name)
        if is_listed(name, self._around.listed) or (not famous and has(simplified(name), "familiar_name")):
            return True
        is_place = self._types.get(name_key(name)) == "place"
        public = (famous and not person) or (is_place and self._around.in_snapshot(name))
        memories = [*self._around.holders, *self._around.mentioning(name)]
        return occurs_privately(name, memories, person=person, public=public, common=self._is_common(name))
