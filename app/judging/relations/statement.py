"""A claim as the rules read it: what it is about, and how it is meant."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from app.domain.claims import Claim
from app.domain.logic.comparison import is_before
from app.domain.text.script import simplified_in_place
from app.domain.text.terms import HAN, folded
from app.domain.values import Date
from app.judging.relations.figures import Figure, find_figures
from app.judging.relations.lexicon import SELF, Words, any_of, first_person, says, table, topic_words

_TERSE_WORDS = 8
_NOTE = (2, 26)
"""Its most sentences and words."""
_SPOKEN_NOTE = (1, 16)
"""A memory with a speaker is most often a turn of talk."""
_LONGEST = 400
"""Characters. A longer claim says too much to be set against another."""


@dataclass(frozen=True, eq=False)
class Statement:
    claim: Claim
    at: datetime
    """When it was said, in the user's zone."""
    memory: str
    """The text that it came from."""
    speaker: str | None = None
    entity: str | None = None
    """The id of its subject's entity."""

    @property
    def sentence(self) -> str:
        return self.memory[slice(*self.claim.span)] if self.claim.span else self.claim.text

    @cached_property
    def standalone(self) -> str:
        """Its sentence, unless that leans on another."""
        return self.spoken if says("vague", folded(self.sentence)) else self.sentence

    @cached_property
    def is_note(self) -> bool:
        """Its memory is a short statement, not a turn of talk or a longer text."""
        text = folded(self.memory)
        size = len(text.split()) + len(re.findall(f"[{HAN}]", text)) / 2
        sentences = len(re.findall(r"(?:\w{4}\.|[!?]) (?=\S)|[。!?](?=\w)", text)) + 1
        most_sentences, most_words = _SPOKEN_NOTE if self.speaker else _NOTE
        return sentences <= most_sentences and size <= most_words and not says("addressing", text)

    @cached_property
    def is_first_person(self) -> bool:
        return says("own", folded(self.sentence)) or folded(self.speaker or SELF) in self.text

    @cached_property
    def text(self) -> str:
        return folded(self.claim.text)

    @cached_property
    def context(self) -> str:
        return f"{self.text} {folded(self.sentence)}"

    @cached_property
    def body(self) -> str:
        """The claim's text without a label that names nothing, such as "Meeting notes:"."""
        label, colon, rest = re.sub("：", ": ", simplified_in_place(self.claim.text)).partition(": ")
        is_topic = any(
            folded(name) in folded(label)
            for name in (self.claim.subject, *(m.name for m in self.claim.mentions))
            if name
        )
        return rest if colon and self.claim.subject and not is_topic else label + colon + rest

    @cached_property
    def spoken(self) -> str:
        """The body for NLI, in the first person: "the user" could be anyone, and is not one of "we"."""
        return first_person(self.body)

    @cached_property
    def _divided(self) -> tuple[list[Figure], str]:
        return find_figures(self.body, self.at, self.claim.tense)

    @property
    def figures(self) -> list[Figure]:
        return self._divided[0]

    @property
    def prose(self) -> str:
        """The folded body without its figures."""
        return self._divided[1]

    @cached_property
    def words(self) -> Words:
        return topic_words(self.prose) | (self.subject & {SELF})

    @cached_property
    def subject(self) -> Words:
        """With its identifiers, which tell one ticket from the next."""
        return topic_words(folded(self.claim.subject or ""))

    @cached_property
    def object(self) -> Words:
        return topic_words(folded(self.claim.object.text)) - {SELF} if self.claim.object else frozenset()

    @cached_property
    def all_words(self) -> Words:
        return topic_words(folded(self.body)) | self.subject

    @cached_property
    def context_words(self) -> Words:
        return topic_words(self.context)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(folded(mention.name) for mention in self.claim.mentions)

    @cached_property
    def is_comparable(self) -> bool:
        """It stands on its own, as "That's great" and "It is on Friday" do not."""
        return (
            len(self.text) <= _LONGEST and not says("vague", self.text) and len(self.all_words) + len(self.figures) > 1
        )

    @property
    def is_terse(self) -> bool:
        """It states one plain fact, as the rules that lean on NLI need."""
        most = _TERSE_WORDS * (2 if self.claim.language == "zh" else 1)
        return self.claim.predicate is not None and len(self.words) <= most

    @cached_property
    def is_asserted(self) -> bool:
        """It is no plan, guess, taste or figure of speech."""
        unsure = self.claim.hedged or says("tentative", self.context) or says("double_negation", self.context)
        return not unsure and self.claim.kind != "opinion" and not says("reminiscing", self.context)

    @cached_property
    def is_negative(self) -> bool:
        return self.claim.negated or (self.claim.language == "zh" and says("negation", re.split("[,;]", self.text)[0]))

    @cached_property
    def tells_of_change(self) -> bool:
        return says("changed", self.text)

    @cached_property
    def is_news(self) -> bool:
        """Its sentence sets it against how things were."""
        return says("changed", self.context) or says("lately", self.context) or says("stopped", self.context)

    @cached_property
    def is_addition(self) -> bool:
        return says("additive", self.context)

    @cached_property
    def is_passing(self) -> bool:
        dates = [each for each in (self.claim.time, self.claim.object) if isinstance(each, Date)]
        is_dated = any(date.relative and date.month for date in dates) and self.claim.tense != "past"
        return says("passing", self.context) or (is_dated and not self.is_news)

    @cached_property
    def is_state(self) -> bool:
        """It says how things are, not what once happened. A change says both, unless it is told as history."""
        if self.claim.ended or says("former", self.text):
            return False
        if self.claim.tense != "past":
            return self.claim.valid_to is None or not self._is_before(self.claim.valid_to, self.at)
        if self.claim.language == "zh" and (says("stative", self.text) or re.search("现在|目前|如今", self.text)):
            return True
        return self.tells_of_change and (self.claim.time is None or self.claim.time.relative)

    @cached_property
    def is_lasting(self) -> bool:
        """A later note can be at odds with it, as it cannot with a mood, or with what someone once did."""
        claim = self.claim
        if claim.kind == "opinion" or says("former", self.text):
            return False
        if not (claim.predicate or self.figures or claim.language == "zh" or SELF in self.words):
            return False
        if claim.tense != "past" or self.is_state or claim.ended or says("lifelong", self.text):
            return True
        is_recent = any(isinstance(each, Date) and each.relative for each in (claim.time, claim.object))
        return not is_recent and (
            claim.language == "zh" or folded(claim.subject or "") not in (SELF, "we", folded(self.speaker or ""))
        )

    def happened_before(self, moment: datetime) -> bool:
        """It tells of something that was over by then, and so cannot have changed what was said then."""
        when = self.claim.time or (self.claim.object if not self.tells_of_change else None)
        is_event = self.claim.tense == "past" and not says("lifelong", self.text)
        return is_event and isinstance(when, Date) and self._is_before(when, moment)

    @cached_property
    def relatives(self) -> frozenset[str]:
        """Whose relative, friend or pet its subject is: "brother", in either language."""
        subject = folded(self.claim.subject or "")
        return frozenset(kin for kin, words in table("lexicon")["relatives"].items() if any_of(words).search(subject))

    @staticmethod
    def _is_before(date: Date, moment: datetime) -> bool:
        return is_before(date, Date(year=moment.year, month=moment.month, day=moment.day, precision="day"))
