"""Pronouns replaced by what they stand for."""

import re

from app.domain.values import Name
from app.extraction.discourse import Discourse, Referent
from app.extraction.english.clause import Clause
from app.extraction.english.names import category
from app.extraction.english.words import Word
from app.extraction.lexicon import english

_GENDERS = {"he": "he", "him": "he", "his": "he", "she": "she", "her": "she"}
_THIRD_PERSON = {"am": "is", "'m": "is", "are": "is", "'re": "is", "were": "was", "have": "has", "'ve": "has", "do": "does"}
_THIRD_PERSON |= {"'ll": "will", "'d": "would"}
SPEAKER = ("i", "me", "my")
LISTENER = ("you", "your")


def resolve(clause: Clause, discourse: Discourse) -> None:
    """Sets `referent` on each pronoun whose antecedent is not in the clause itself."""
    introduced, quoted = False, False
    for word in clause.words:
        quoted ^= word.text in ('"', "“", "”")
        if word.referent or word.value or quoted:
            introduced |= word.is_name and word.dep != "pobj" or bool(word.referent)
        elif word.lower in SPEAKER and word.pos == "PRON":
            word.referent = Referent(discourse.speaker, "person", named=discourse.utterance.speaker is not None)
        elif word.lower in LISTENER and discourse.listener and not is_generic(word):
            word.referent = Referent(discourse.listener, "person", named=False)
        elif not introduced:
            word.referent = _antecedent(clause, word, discourse)
            introduced = word.referent is not None or (word is clause.subject and word.pos != "PRON")


def is_generic(word: Word) -> bool:
    """The "you" of "you can see it from space"."""
    return word.lower == "you" and word.head is not None and any(child.lower in ("can", "could", "ca") for child in word.head.children)


def _antecedent(clause: Clause, word: Word, discourse: Discourse) -> Referent | None:
    recent, leads = discourse.recent(), word is clause.subject or (word.dep == "poss" and word.head is clause.subject)
    if gender := _GENDERS.get(word.lower):
        people = [each for each in recent if each.type == "person"] or [each for each in recent if each.type == "other" and each.named][:1]
        person = next((each for each in people if discourse.genders.get(each.name, gender) == gender), None)
        if person:
            discourse.genders[person.name] = gender
        return person
    if not leads or not recent:
        return None
    if word.lower in ("it", "its") and not _is_dummy(word):
        return next((each for each in recent[:3] if each.type != "person" and not each.plural), None)
    if word.lower in ("they", "their"):
        return recent[0] if recent[0].plural else None
    kind = category(word.lemma) if word.tag == "NN" else "other"
    if kind == "other" or [child.lower for child in clause.children(word) if child.dep != "case"] not in (["the"], ["this"]):
        return None
    return next((each for each in recent if each.named and (word.lemma in (each.hint or "") or (each.type == kind and kind != "place" and each is recent[0]))), None)


def _is_dummy(word: Word) -> bool:
    """ "It is clear that", "it takes time to", "it is raining"."""
    verb = word.head
    if verb is None or word.lower == "its":
        return False
    extraposed = any(child.dep in ("ccomp", "xcomp", "csubj") for part in (verb, *verb.children) for child in part.children if part is verb or part.dep == "acomp")
    judged = verb.lemma in ("be", "feel") and any(child.lemma in english("evaluations") for child in verb.children)
    return extraposed or judged or verb.lemma in ("rain", "snow", "seem", "depend")


def shown(word: Word, clause: Clause) -> str:
    """The word as the claim's text has it."""
    if word.referent:
        name = word.referent.name
        name = f"the {name}" if not word.referent.named and not re.match(r"[A-Z]|(?:the|a|an|this|these|some|many|most) ", name) and not word.referent.plural else name
        return f"{name}'s" if word.tag == "PRP$" else name
    if word.dep == "det" and word.head and word.head.referent:
        return ""
    subject = _subject_of(word, clause)
    if subject is None or subject.referent is None or subject.child("conj"):
        return word.text
    plain = word.lower.replace("’", "'")
    if subject.lower not in ("i", "you"):
        return {"'s": "has" if word.dep == "aux" and word.head and word.head.tag == "VBN" else "is", "'re": "are"}.get(plain, word.text)
    if word.tag == "VB" and not (word.dep == "aux" or word is clause.head and not any(each.dep == "aux" and each.head is word for each in clause.words)) or word.tag not in ("VBP", "VBD", "MD", "VB"):
        return word.text
    return _THIRD_PERSON.get(plain) or (_with_s(word.text) if word.tag in ("VBP", "VB") and word.lemma == plain and plain != "quit" else word.text)


def _subject_of(word: Word, clause: Clause) -> Word | None:
    if word.pos not in ("VERB", "AUX"):
        return None
    verb = word.head if word.dep in ("aux", "auxpass") and word.head else word
    if verb is clause.head:
        return clause.subject
    subject = verb.child("nsubj", "nsubjpass")
    return subject or (verb.head.child("nsubj") if verb.dep == "conj" and verb.tag == "VBP" and verb.head else None)


def _with_s(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search(r"(?:s|sh|ch|x|z|o)$", verb) else "s")


def remember(clause: Clause, subject: Referent | None, discourse: Discourse) -> None:
    """The subject is the likeliest antecedent of what follows, then the other names."""
    for word in reversed(clause.words):
        if isinstance(word.value, Name) and (subject is None or word.text != subject.name):
            discourse.referents.append(Referent(word.text, word.value.type))
    if subject and subject.name not in (discourse.speaker, discourse.listener, "we"):
        discourse.referents.append(subject)
