"""Subject, predicate and object of a clause, from its grammar alone."""

from typing import NamedTuple

from app.domain.values import Date, Quantity
from app.extraction.english.clause import SUBJECTS, Clause, written
from app.extraction.english.phrases import Attribute, attribute, bare, core, prepositions, value_in
from app.extraction.english.predicates import copular, verbal
from app.extraction.english.references import is_generic
from app.extraction.english.words import Word
from app.extraction.lexicon import english


class Frame(NamedTuple):
    subject: list[Word]
    predicate: str | None = None
    object: list[Word] | None = None


def frame_of(clause: Clause) -> Frame:
    subject = core(clause, clause.subject) if clause.subject else []
    if clause.predicate:
        return Frame(subject, clause.predicate, [word for word in clause.words if isinstance(word.value, Date)][-1:])
    if clause.head.pos not in ("VERB", "AUX") and not clause.subject:
        return Frame(subject)
    special = (
        _counted(clause)
        or _shown_to_anyone(clause)
        or _changed(clause)
        or (_cleft(clause) or _equation(clause) if clause.head.lemma == "be" else _possession(clause))
    )
    if special:
        return special
    predicate, value = copular(clause) if clause.head.lemma == "be" else verbal(clause, clause.head)
    owned = attribute(clause, clause.subject) if clause.subject else None
    if owned and value and len(value) == 1 and value[0].value:
        if clause.head.lemma in english("light_verbs"):
            return Frame(owned.owner, owned.name, value)
        if owned.name.lower() in english("parts") and clause.head.lemma != "be":
            return Frame(owned.owner, f"{owned.name} {predicate}", value)
    return Frame(subject, predicate, value)


def _counted(clause: Clause) -> Frame | None:
    """ "5,000 people live in X" and "there are 5,000 people in X" are about X."""
    noun = clause.child(clause.head, "attr") if clause.subject and clause.subject.dep == "expl" else clause.subject
    count = clause.child(noun, "nummod") if noun else None
    if noun is None or count is None or not isinstance(count.value, Quantity) or clause.child(noun, "det"):
        return None
    places = [
        (word, place)
        for word, place in prepositions(clause, clause.head) + prepositions(clause, noun)
        if place.is_name and word in ("in", "on", "at")
    ]
    named = [
        word
        for word in clause.children(clause.head, "dobj", "ccomp", "oprd")
        if word.is_name and clause.head.lemma in ("inhabit", "call")
    ]
    if not places and not named:
        return None
    counted = written([*clause.children(noun, "amod", "compound"), noun])
    verb = "" if clause.head.lemma == "be" else f" {clause.head.lower}"
    return (
        Frame([places[0][1]], f"{counted}{verb} {places[0][0]}", [count])
        if places
        else Frame(named[:1], counted + verb, [count])
    )


def _shown_to_anyone(clause: Clause) -> Frame | None:
    """ "One finds X in Y" is about X."""
    subject, thing = clause.subject, clause.child(clause.head, "dobj")
    if subject is None or thing is None or not thing.is_name or not (subject.lower == "one" or is_generic(subject)):
        return None
    places = [noun for word, noun in prepositions(clause, clause.head) + prepositions(clause, thing) if word == "in"]
    return Frame([thing], "found in", core(clause, places[0])) if places and clause.head.lemma == "find" else None


def _changed(clause: Clause) -> Frame | None:
    """ "They moved the launch to 3 May" gives the launch a new value."""
    thing = clause.child(clause.head, "dobj")
    if thing is None or thing.value or clause.head.lemma not in english("changing"):
        return None
    for word in clause.words:
        target = clause.child(word, "pobj") if word.lower == "to" else None
        if target and isinstance(target.value, Date | Quantity):
            changed = [each for each in core(clause, thing) if each.start < word.start]
            return Frame(changed, f"{clause.head.lower} to", [target]) if changed else None
    return None


def _cleft(clause: Clause) -> Frame | None:
    """ "Ulm is where X was born", "1879 is the year X was born", "it was in Ulm that X was born"."""
    noun = clause.child(clause.head, "attr")
    verbs = [word for word in clause.words if word.dep in ("ccomp", "advcl", "relcl") and word.pos == "VERB"]
    if len(verbs) != 1 or clause.subject is None:
        return None
    verb, inner = verbs[0], clause.child(verbs[0], *SUBJECTS)
    opener = clause.phrase(verb)[0].lower
    if clause.subject.lower == "it" and opener in ("that", "who", "when") and inner:
        focus = next((word for word in clause.words if word.value and word.start < clause.phrase(verb)[0].start), None)
        if focus and inner.lower in ("who", "that"):
            return Frame([focus], *verbal(clause, verb))
    elif clause.subject.value and (
        (opener in ("where", "when") and noun is None)
        or (
            noun
            and noun.lemma in ("year", "day", "date", "place", "city", "town", "country")
            and len(clause.children(noun)) <= 2
        )
    ):
        focus = clause.subject
    elif (
        verb.head is clause.subject
        and noun
        and noun.value
        and clause.subject.lemma in ("year", "day", "date", "place", "city", "town", "country")
    ):
        focus = noun
    else:
        return None
    if focus is None or inner is None:
        return None
    predicate, value = verbal(clause, verb)
    if value and any(word.value for word in value):
        return None
    return Frame(core(clause, inner), " ".join([predicate, *([written(bare(value))] if value else []), "in"]), [focus])


def _equation(clause: Clause) -> Frame | None:
    """ "X's capital is V", "the capital of X is V" and "V is the capital of X" are one statement."""
    subject, other = clause.subject, clause.child(clause.head, "attr", "appos", "npadvmod", "acomp")
    if subject is None:
        return None
    owned = attribute(clause, subject)
    if owned and other and (value := value_in(clause, other)):
        return Frame(owned.owner, owned.name, value)
    if owned and other and owned.owner[0].is_name and _is_plain_value(clause, subject, other):
        return Frame(owned.owner, owned.name, bare(clause.phrase(other)))
    phrases = prepositions(clause, clause.head)
    if owned and not other and phrases and (value := value_in(clause, phrases[0][1])):
        kin = subject.lemma in english("family")
        return (
            None
            if kin
            else Frame(
                owned.owner,
                owned.name if isinstance(value[0].value, Date | Quantity) else f"{owned.name} {phrases[0][0]}",
                value,
            )
        )
    return _inverted(clause, subject, other) if other else None


def _is_plain_value(clause: Clause, subject: Word, other: Word) -> bool:
    """ "X's currency is the euro" gives a value; "X's mother is a dentist" and "X's coast is long" describe."""
    describes = clause.phrase(other)[0].lower in ("a", "an", "one") or (other.pos == "ADJ" and other.text.islower())
    return not describes and subject.lemma not in english("family") and len(clause.phrase(other)) <= 4


def _inverted(clause: Clause, subject: Word, noun: Word) -> Frame | None:
    owned: Attribute | None = attribute(clause, noun)
    holder = core(clause, subject)
    article = clause.child(noun, "det")
    if (
        owned is None
        or len(holder) != 1
        or not (holder[0].value or holder[0].referent)
        or (article and article.lower != "the")
    ):
        return None
    if len(owned.name.split()) > 4 or owned.name in ("part", "member", "home"):
        return None
    return None if clause.child(noun, "conj") or noun.lower == "one" else Frame(owned.owner, owned.name, holder)


def _possession(clause: Clause) -> Frame | None:
    """ "X has an area of V", "X has V as its capital", "V serves as the capital of X"."""
    if clause.subject is None:
        return None
    subject, thing = core(clause, clause.subject), clause.child(clause.head, "dobj")
    phrases = prepositions(clause, clause.head) + (prepositions(clause, thing) if thing else [])
    role = next((noun for word, noun in phrases if word in ("as", "for")), None)
    owner = clause.child(role, "poss") if role else None
    if (
        role
        and thing
        and thing.value
        and not role.value
        and (clause.head.lemma == "have" or (owner and owner.tag == "PRP$"))
    ):
        return Frame(subject, written(bare([word for word in clause.phrase(role) if word is not owner])), [thing])
    if thing and isinstance(subject[0].value, Date) and (event := attribute(clause, thing)):
        return Frame(event.owner, event.name, subject)
    if role and not thing and clause.head.lemma in ("serve", "act", "function") and clause.head.tag == "VBZ":
        return _inverted(clause, clause.subject, role)
    if not thing and clause.head.lemma in ("remain", "become") and (noun := clause.child(clause.head, "attr")):
        return _inverted(clause, clause.subject, noun) if clause.head.lemma == "remain" else None
    if thing is None or thing.value or clause.child(thing, "nummod"):
        return None
    name = written([*clause.children(thing, "amod", "compound"), thing])
    for word, noun in phrases:
        value = value_in(clause, noun)
        if (
            value
            and word == "of"
            and (
                isinstance(value[0].value, Quantity)
                or (clause.head.lemma == "have" and isinstance(value[0].value, Date))
            )
        ):
            return Frame(subject, name, value)
        if value and clause.head.lemma == "have" and clause.child(thing, "poss"):
            return Frame(subject, f"{name} {word}", value)
    return None
