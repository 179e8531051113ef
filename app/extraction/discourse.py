"""What a text has spoken of so far: the antecedents of its pronouns."""

import re
from dataclasses import dataclass, field

from app.domain.claims import Mention
from app.domain.values import EntityType
from app.extraction.utterance import Utterance

_CONTACT = re.compile(
    r"\w@[\w-]+\.\w|\w://[^\s/]*:[^\s/]*@|[?&]token=|\b[A-Z]{2,}_[A-Z_]+=|\b(?:[Tt]icket|PR|[Ii]ssue) #?[A-Z-]*\d"
)


@dataclass(frozen=True)
class Referent:
    name: str
    type: EntityType = "other"
    named: bool = True
    plural: bool = False
    hint: str | None = None
    was_subject: bool = field(default=False, compare=False)

    @property
    def mention(self) -> Mention:
        return Mention(name=self.name, type=self.type)


@dataclass
class Discourse:
    utterance: Utterance
    referents: list[Referent] = field(default_factory=list)
    """The likeliest antecedent comes last."""
    private: set[str] = field(default_factory=set)
    """Subjects and people that the text has shown to be the speaker's own."""
    intimate: bool = False
    """The text has spoken of private matters, so what names no one is likely private too."""
    genders: dict[str, str] = field(default_factory=dict)
    topic: Referent | None = None
    """What the nearest heading or title names. A line without a subject is about it."""

    def turn_to(self, topic: Referent | None) -> None:
        if topic != self.topic and self.topic:
            self.referents.clear()
        self.topic = topic

    @property
    def speaker(self) -> str:
        return self.utterance.speaker or ("assistant" if self.utterance.origin == "ai" else "user")

    @property
    def listener(self) -> str | None:
        return "user" if self.utterance.origin == "ai" else None

    def recent(self) -> list[Referent]:
        named = self.topic is not None and self.topic.named
        return self.referents[:-9:-1] + ([self.topic] if self.topic and named else [])


def has_contact_details(text: str) -> bool:
    """An email address, a credential or a ticket: nothing that an encyclopaedia would hold."""
    return _CONTACT.search(text) is not None
