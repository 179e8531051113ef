"""The gate's decision on one claim, given what the namespace knows. No I/O."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from app.domain.claims import Claim
from app.domain.identity import now
from app.domain.terms import has_han, simplified
from app.domain.values import Date, Name
from app.privacy.cues import has, is_well_known, name_key
from app.privacy.names import NameKind, contains, is_everyday_matter, is_listed, occurs_privately, only_as_audience
from app.privacy.queries import other_names
from app.privacy.wording import LIFE_DATES, is_encyclopaedic, is_sensitive, private_parts, private_sign, without_names
from app.store.privacy import Remembered

_LONGEST_NAME = 120
_LONGEST_WORDING = 60
_LONGEST_CHINESE_WORDING = 12
_OLD_YEARS = 10
_THINGS = {"organisation", "place", "work", "product", "event"}
_RECENT_YEAR = re.compile(r"(?<!\d)(?:19[4-9]|20\d)\d(?!\d)")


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
        self._origins = {memory.origin for memory in around.holders}
        self._privacy: dict[str, bool] = {}
        self.value = claim.object.text if isinstance(claim.object, Name) else None
        if isinstance(claim.object, Name):
            self._types.setdefault(name_key(claim.object.text), claim.object.type)
        self.anchor = claim.subject or next(iter(other_names(claim)), "")
        """The name that a search would be about."""
        self.names = [name for name in (self.anchor, self.value, *(each.name for each in claim.mentions)) if name]

    def objection(self) -> str | None:
        """Why nothing of the claim may leave."""
        claim, anchor = self._claim, self.anchor
        if sign := private_sign(claim.text if anchor in claim.text else f"{anchor} {claim.text}", self.names):
            return sign
        if not anchor or len(anchor) > _LONGEST_NAME:
            return "it names nothing that could be looked up"
        if self._around.strict and not self._around.in_snapshot(anchor):
            return "strict mode is on, and its subject is not in the local snapshot"
        if is_sensitive(claim.text, self.names) and not self._is_on_public_record():
            return "it touches on health, money, work or home"
        if not self._reads_as_public():
            return "it does not read like a public fact"
        if self._names_someone_close() or self._may_be_an_acquaintance():
            return "it names someone or something from the user's own life"
        return None

    def passes(self, name: str) -> bool:
        """Whether a name besides the subject may leave with it."""
        if len(name) > _LONGEST_NAME or (self._around.strict and not self._around.in_snapshot(name)):
            return False
        if self._is_private(name):
            return False
        return self._is_famous(name) or self._encyclopaedic or not (self._mixed or self._is_person(name))

    def passes_as_bystander(self, name: str) -> bool:
        """A name that is neither subject nor value only narrows a search, so in doubt it stays."""
        credited = re.search(f"(?:by |由){re.escape(name)}", self._claim.text) is not None
        plain = not (self._mixed or any(is_sensitive(memory.text, self.names) for memory in self._around.holders))
        harmless = plain and (credited or self._types.get(name_key(name)) in ("place", "organisation", "work"))
        return (harmless or self._is_famous(name)) and self.passes(name)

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
        if not all(map(self.passes_as_bystander, set(other_names(self._claim)) - {self.anchor})):
            return False
        return all(map(self.passes, self.names)) and not any(map(self._is_private, set(unrecognised) - {"Name"}))

    @cached_property
    def _mixed(self) -> bool:
        return any(private_parts(memory, self.names) for memory in self._around.holders)

    @cached_property
    def _encyclopaedic(self) -> bool:
        """It, or in a wholly public memory another claim on its subject, is of the kind that reference works make."""
        if self._mixed:
            return self._claim.predicate is not None and is_encyclopaedic(self._claim)
        siblings = [each for memory in self._around.holders for each in memory.claims if each.subject == self.anchor]
        return is_encyclopaedic(self._claim) or any(map(is_encyclopaedic, siblings))

    def _reads_as_public(self) -> bool:
        if self._is_famous(self.anchor):
            return True
        # What has yet to happen may be unannounced, and a sentence that no rule could parse may be anything.
        if self._origins != {"external"} and self._claim.tense == "future":
            return False
        if "user" in self._origins and self._claim.subject is None:
            return False
        return self._encyclopaedic or self._about_a_public_thing()

    def _about_a_public_thing(self) -> bool:
        claim = self._claim
        if self._mixed or self._is_person(self.anchor):
            return False
        if has(simplified(claim.text), "general_knowledge") or claim.topic == "science":
            return True
        inside = {kind for key, kind in self._types.items() if contains(self.anchor, key)}
        if "person" in inside:
            return False
        if self._origins == {"external"} or (self._is_common(self.anchor) and "user" not in self._origins):
            return True
        if self._is_old_event():
            return True
        # "Acme uses Postgres" is more likely a note from work than a public fact.
        placed = self.value and self._is_famous(self.value) and self._types[name_key(self.value)] == "place"
        return bool(inside & _THINGS) and (claim.topic == "news" or bool(placed and "place" in inside))

    def _is_old_event(self) -> bool:
        """A name, any verb, and a bare year that is long past: "Acme got going in 1980" tells what "founded" would."""
        claim, year = self._claim, self._claim.object
        if not (isinstance(year, Date) and year.precision == "year" and year.year < now().year - _OLD_YEARS):
            return False
        return name_key(self.anchor) in self._types and claim.subject is not None and len(self._types) == 1

    def _is_on_public_record(self) -> bool:
        """A firm's past lay-offs, or a journal of surgery, in a memory with nothing of the user's own."""
        own = any(
            private_sign(memory.text, self.names) or any(claim.kind == "personal" for claim in memory.claims)
            for memory in self._around.holders
        )
        if own or self._is_person(self.anchor):
            return False
        if self._is_famous(self.anchor):
            return self._claim.tense == "past" or not self._mixed
        return self._encyclopaedic and not self._mixed and not has(self._claim.text, "affairs")

    def _names_someone_close(self) -> bool:
        """A firm founded by a colleague is as private as the colleague. Microsoft, or a film just watched, is not."""
        anchor = self.anchor
        if any(self._is_private(name) for name in self.names if contains(anchor, name)):
            return True
        if self._is_famous(anchor) or any(
            only_as_audience(simplified(each.text), anchor) for each in self._around.holders
        ):
            return False
        return any(self._is_private(name) for name in self.names if not self._is_famous(name))

    def _may_be_an_acquaintance(self) -> bool:
        """One name alone, or a birth within living memory, is how people write of those they know."""
        if not self._is_person(self.anchor) or self._is_famous(self.anchor):
            return False
        one_name = " " not in self.anchor and not has_han(self.anchor)
        living = has(self._claim.predicate or "", "biographical") and any(
            _RECENT_YEAR.search(LIFE_DATES.sub("", memory.text)) for memory in self._around.holders
        )
        return one_name + living + self._mixed >= 2

    def _is_person(self, name: str) -> bool:
        biographical = name == self._claim.subject and has(simplified(self._claim.predicate or ""), "biographical")
        return biographical or self._types.get(name_key(name)) == "person"

    def _is_common(self, name: str) -> bool:
        return (
            name_key(name) not in self._types
            and not has_han(name)
            and name[1:].islower()
            and (" " in name or name.islower() or has(self._claim.text, "general_knowledge"))
        )

    def _is_famous(self, name: str) -> bool:
        """A recogniser takes Tesla for a person, so only the predicate can tell Paris the friend from the city."""
        return is_well_known(name) and not (
            name == self._claim.subject and has(self._claim.predicate or "", "biographical")
        )

    def _is_private(self, name: str) -> bool:
        if name not in self._privacy:
            self._privacy[name] = self._look_up(name)
        return self._privacy[name]

    def _look_up(self, name: str) -> bool:
        if is_listed(name, self._around.listed):
            return True
        is_work = self._types.get(name_key(name)) == "work"
        if not (is_work or self._is_famous(name)) and has(simplified(name), "familiar_name"):
            return True
        kind, holders = self._kind(name), self._around.holders
        others = [memory for memory in self._around.mentioning(name) if memory not in holders]
        is_place = self._types.get(name_key(name)) == "place"
        if kind == "thing" and not is_place and is_everyday_matter(name, others):
            return True
        return occurs_privately(name, kind, [*holders, *others])

    def _kind(self, name: str) -> NameKind:
        if self._is_famous(name):
            return "public"
        if self._is_person(name):
            return "person"
        if self._types.get(name_key(name)) == "place" and self._around.in_snapshot(name):
            return "public"
        return "common" if self._is_common(name) else "thing"
