"""Pronouns replaced by what they stand for."""

from dataclasses import replace

from app.domain.values import Name
from app.extraction.discourse import Discourse, Referent
from app.extraction.english.clause import Clause
from app.extraction.english.name_types import category
from app.extraction.english.words import Word
from app.extraction.lexicon import english

_GENDERS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
SPEAKER = ("i", "me", "my")
LISTENER = ("you", "your")


def resolve(clause: Clause, discourse: Discourse) -> None:
    """Sets `referent` on each pronoun whose antecedent is not in the clause itself."""
    introduced, quoted = False, False
    for word in clause.words:
        quoted ^= word.text in ('"', "“", "”")
        if word.referent or word.value or quoted:
            introduced |= (word.is_name and word.dep != "pobj") or bool(word.referent)
        elif word.start < 0 and discourse.topic:
            word.referent, word.text = discourse.topic, "It"
        elif word.lower in SPEAKER and word.pos == "PRON":
            word.referent = Referent(discourse.speaker, "person", named=discourse.utterance.speaker is not None)
        elif word.lower in LISTENER and discourse.listener and not is_generic(word):
            word.referent = Referent(discourse.listener, "person", named=False)
        elif not introduced:
            word.referent = _antecedent(clause, word, discourse)
            introduced = word.referent is not None or (word is clause.subject and word.pos != "PRON")


def is_generic(word: Word) -> bool:
    """The "you" of "you can see it from space"."""
    return (
        word.lower == "you"
        and word.head is not None
        and (
            any(child.lower in ("can", "could", "ca") for child in word.head.children)
            or (word.head.lemma in ("find", "see") and word.head.tag == "VB")
        )
    )


def _antecedent(clause: Clause, word: Word, discourse: Discourse) -> Referent | None:
    recent, leads = discourse.recent(), word is clause.subject or (word.dep == "poss" and word.head is clause.subject)
    if gender := _GENDERS.get(word.lower):
        others = [each for each in recent if not any(each.name == other.text for other in clause.words)]
        people = [
            each
            for each in others
            if each.type == "person" or (each in (recent[0], discourse.topic) and each.type == "other" and each.named)
        ]
        if discourse.topic and discourse.topic.named:
            people.sort(key=lambda each: not (each.was_subject or each == discourse.topic))
        people = people or [each for each in others[:1] if each.named and " " not in each.name]
        person = next((each for each in people if discourse.genders.get(each.name, gender) == gender), None)
        if person:
            discourse.genders[person.name] = gender
        return person
    if not leads or not recent:
        return None
    if word.lower in ("it", "its") and not _is_dummy(word):
        topic = discourse.topic.name if discourse.topic else ""  # The recogniser takes many a mountain for a person.
        things = (
            each for each in recent[:3] if (each.type != "person" or (topic and topic in each.name)) and not each.plural
        )
        return next(things, discourse.topic if discourse.topic in recent else None)
    if word.lower in ("they", "their"):
        return recent[0] if recent[0].plural else None
    kind = category(word.lemma) if word.tag == "NN" else "other"
    if kind == "other" or [child.lower for child in clause.children(word) if child.dep != "case"] not in (
        ["the"],
        ["this"],
    ):
        return None
    return next(
        (
            each
            for each in recent
            if each.named
            and (word.lemma in (each.hint or "") or (each.type == kind and kind != "place" and each is recent[0]))
        ),
        None,
    )


def _is_dummy(word: Word) -> bool:
    """ "It is clear that", "it takes time to", "it is raining"."""
    verb = word.head
    if verb is None or word.lower == "its":
        return False
    extraposed = any(
        child.dep in ("ccomp", "xcomp", "csubj")
        for part in (verb, *verb.children)
        for child in part.children
        if part is verb or part.dep == "acomp"
    )
    judged = verb.lemma in ("be", "feel") and any(child.lemma in english("evaluations") for child in verb.children)
    elliptical = verb.pos == "AUX" and all(child.dep in ("nsubj", "neg", "punct") for child in verb.children)
    return extraposed or judged or elliptical or verb.lemma in ("rain", "snow", "seem", "depend")


def _only_places_a_noun(word: Word) -> bool:
    """After "the highest mountain on Earth", "it" is the mountain."""
    noun = word.head.head if word.dep == "pobj" and word.head else None
    is_person = isinstance(word.value, Name) and word.value.type == "person"
    return (
        noun is not None and noun.pos == "NOUN" and not is_person and word.head is not None and word.head.lower != "to"
    )


def remember(clause: Clause, subject: Referent | None, discourse: Discourse) -> None:
    """The subject is the likeliest antecedent of what follows, then the other names."""
    for word in reversed(clause.words):
        if (
            isinstance(word.value, Name)
            and word.dep not in ("compound", "amod", "nmod")
            and not _only_places_a_noun(word)
            and (subject is None or word.text != subject.name)
        ):
            discourse.referents.append(Referent(word.text, word.value.type))
    if subject and subject.name not in (discourse.speaker, discourse.listener, "we"):
        discourse.referents.append(replace(subject, was_subject=True))
