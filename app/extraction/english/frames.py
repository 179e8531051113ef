"""Subject, predicate and object of a clause, from its grammar alone."""

from typing import NamedTuple

from app.domain.values import Date, Name, Quantity
from app.extraction.english.clause import SUBJECTS, Clause, trimmed, written
from app.extraction.english.names import category
from app.extraction.english.phrases import Attribute, attribute, bare, core, value_in
from app.extraction.english.words import Word
from app.extraction.lexicon import english

_SPAN_OF_TIME = ("since", "until", "till", "between")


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
    special = _counted(clause) or (_cleft(clause) or _equation(clause) if clause.head.lemma == "be" else _possession(clause))
    if special:
        return special
    predicate, value = _copular(clause) if clause.head.lemma == "be" else _verbal(clause, clause.head)
    owned = attribute(clause, clause.subject) if clause.subject else None
    if owned and value and len(value) == 1 and value[0].value:
        if clause.head.lemma in english("light_verbs"):
            return Frame(owned.owner, owned.name, value)
        if owned.name.lower() in english("parts") and clause.head.lemma != "be":
            return Frame(owned.owner, f"{owned.name} {predicate}", value)
    return Frame(subject, predicate, value)


def _prepositions(clause: Clause, head: Word) -> list[tuple[str, Word]]:
    """Each prepositional phrase as its preposition and its noun; those after the head come first."""
    found = []
    for word in sorted(clause.children(head, "prep", "agent", "dative"), key=lambda word: (word.start < head.start, word.start)):
        inner = clause.child(word, "prep")
        if noun := clause.child(word, "pobj", "pcomp"):
            found.append((word.lower, noun))
        if inner and (noun := clause.child(inner, "pobj")):
            found.append((inner.lower if clause.child(word, "pobj") else f"{word.lower} {inner.lower}", noun))
    return found


def _counted(clause: Clause) -> Frame | None:
    """ "5,000 people live in X" and "there are 5,000 people in X" are about X."""
    noun = clause.child(clause.head, "attr") if clause.subject and clause.subject.dep == "expl" else clause.subject
    count = clause.child(noun, "nummod") if noun else None
    if noun is None or count is None or not isinstance(count.value, Quantity) or clause.child(noun, "det"):
        return None
    places = [(word, place) for word, place in _prepositions(clause, clause.head) + _prepositions(clause, noun) if place.is_name and word in ("in", "on", "at")]
    named = [word for word in clause.children(clause.head, "dobj", "ccomp", "oprd") if word.is_name and clause.head.lemma in ("inhabit", "call")]
    if not places and not named:
        return None
    counted = written([*clause.children(noun, "amod", "compound"), noun])
    verb = "" if clause.head.lemma == "be" else f" {clause.head.lower}"
    return Frame([places[0][1]], f"{counted}{verb} {places[0][0]}", [count]) if places else Frame(named[:1], counted + verb, [count])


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
            return Frame([focus], *_verbal(clause, verb))
    elif clause.subject.value and (opener in ("where", "when") and noun is None or (noun and noun.lemma in ("year", "day", "date", "place", "city", "town", "country") and len(clause.children(noun)) <= 2)):
        focus = clause.subject
    elif verb.head is clause.subject and noun and noun.value and clause.subject.lemma in ("year", "day", "date", "place", "city", "town", "country"):
        focus = noun
    else:
        return None
    if focus is None or inner is None:
        return None
    predicate, value = _verbal(clause, verb)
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
    phrases = _prepositions(clause, clause.head)
    if owned and not other and phrases and (value := value_in(clause, phrases[0][1])):
        kin = subject.lemma in english("family")
        return None if kin else Frame(owned.owner, owned.name if isinstance(value[0].value, Date | Quantity) else f"{owned.name} {phrases[0][0]}", value)
    return _inverted(clause, subject, other) if other else None


def _inverted(clause: Clause, subject: Word, noun: Word) -> Frame | None:
    owned: Attribute | None = attribute(clause, noun)
    holder = core(clause, subject)
    article = clause.child(noun, "det")
    if owned is None or len(holder) != 1 or not (holder[0].value or holder[0].referent) or (article and article.lower != "the"):
        return None
    if len(owned.name.split()) > 4:
        return None
    return None if clause.child(noun, "conj") or noun.lower == "one" else Frame(owned.owner, owned.name, holder)


def _possession(clause: Clause) -> Frame | None:
    """ "X has an area of V", "X has V as its capital", "V serves as the capital of X"."""
    if clause.subject is None:
        return None
    subject, thing = core(clause, clause.subject), clause.child(clause.head, "dobj")
    phrases = _prepositions(clause, clause.head) + (_prepositions(clause, thing) if thing else [])
    role = next((noun for word, noun in phrases if word in ("as", "for")), None)
    owner = clause.child(role, "poss") if role else None
    if role and thing and owner and owner.tag == "PRP$" and thing.value:
        return Frame(subject, written(word for word in clause.phrase(role) if word is not owner), [thing])
    if role and not thing and clause.head.lemma in ("serve", "act", "function") and clause.head.tag == "VBZ":
        return _inverted(clause, clause.subject, role)
    if not thing and clause.head.lemma in ("remain", "become") and (noun := clause.child(clause.head, "attr")):
        return _inverted(clause, clause.subject, noun) if clause.head.lemma == "remain" else None
    if thing is None or thing.value or clause.child(thing, "nummod"):
        return None
    name = written([*clause.children(thing, "amod", "compound"), thing])
    for word, noun in phrases:
        value = value_in(clause, noun)
        if value and word == "of" and (isinstance(value[0].value, Quantity) or (clause.head.lemma == "have" and isinstance(value[0].value, Date))):
            return Frame(subject, name, value)
        if value and clause.head.lemma == "have" and clause.child(thing, "poss"):
            return Frame(subject, f"{name} {word}", value)
    return None


def _copular(clause: Clause) -> tuple[str, list[Word] | None]:
    head = clause.head
    other = clause.child(head, "attr", "appos", "acomp", "npadvmod")
    after = [word for word in trimmed(clause.words[clause.words.index(head) + 1 :]) if word.dep != "neg" and word.pos != "PUNCT"]
    amounts = [word for word in after if isinstance(word.value, Quantity)]
    if len(amounts) == 1 and amounts[0].value and len(after) - after.index(amounts[0]) <= 4 and not any(word.is_name or word.lower in ("a", "an", "the") for word in after):
        rest = [word for word in after if word is not amounts[0] and amounts[0] not in (word.head, ) or word.start > amounts[0].start]
        return written(word for word in rest if word.lower not in ("about", "around", "now", "roughly", "approximately")) or "is", amounts
    for holder in (other, head) if other else (head,):
        phrases = _prepositions(clause, holder)
        article = clause.child(other, "det") if other else None
        if phrases and (other is None or other.dep == "acomp" or (article and article.lower != "the" and value_in(clause, phrases[0][1]) and clause.phrase(phrases[0][1])[-1] is after[-1])):
            word, noun = phrases[0]
            lead = written(each for each in bare(clause.phrase(other)) if each.start <= other.start) if other else "is"
            return f"{lead} {word}", core(clause, noun)
    if other is None:
        return "is", after or None
    value = value_in(clause, other) or clause.phrase(other)
    return ("is a", value[1:]) if value[0].lower in ("a", "an") and len(value) > 1 else ("is", value)


def _verbal(clause: Clause, verb: Word) -> tuple[str, list[Word] | None]:
    lead = written([verb, *clause.children(verb, "prt")]).lower()
    if (inner := clause.child(verb, "xcomp")) and inner.pos in ("VERB", "AUX") and not clause.child(verb, "dobj"):
        predicate, value = _verbal(clause, inner)
        aspect = verb.lemma in english("ending") or verb.lemma in ("use", "go", "continue", "keep")
        return (predicate if aspect else f"{lead} {'to ' * bool(clause.child(inner, 'aux'))}{predicate}"), value
    thing = clause.child(verb, "dobj", "attr", "oprd", "acomp")
    phrases = _prepositions(clause, verb)
    if measured := _measured(clause, verb, lead, thing, phrases):
        return measured
    if thing:
        return _with_object(clause, lead, thing, phrases)
    undated = [(word, noun) for word, noun in phrases if not _is_time(clause, noun)]
    dated = [(word, noun) for word, noun in phrases if _is_time(clause, noun)]
    if len(undated) > 1 and undated[0][0] == "from" and undated[1][0] in ("to", "into"):
        undated.pop(0)
    if undated:
        word, noun = next((phrase for phrase in undated if phrase[0] == "by"), undated[0])
        return _with_object(clause, f"{lead} {word}", noun, [phrase for phrase in phrases if phrase[1] is not noun])
    if dated:
        return f"{lead} {dated[0][0]}", value_in(clause, dated[0][1])
    if loose := [word for word in clause.children(verb) if isinstance(word.value, Date) and word is not clause.subject]:
        return lead, loose[:1]
    said = clause.child(verb, "ccomp")
    return lead, clause.phrase(said) if said else None


def _is_time(clause: Clause, noun: Word) -> bool:
    return any(isinstance(word.value, Date) for word in value_in(clause, noun) or ())


def _measured(clause: Clause, verb: Word, lead: str, thing: Word | None, phrases: list[tuple[str, Word]]) -> tuple[str, list[Word]] | None:
    """ "Stands 330 metres tall", "lies 200 metres above sea level", "employs 300 people"."""
    if thing and not thing.value and (count := clause.child(thing, "nummod")) and isinstance(count.value, Quantity):
        return f"{lead} {written([*clause.children(thing, 'amod', 'compound'), thing])}", [count]
    after = trimmed(clause.words[clause.words.index(verb) + 1 :]) if verb in clause.words else []
    amounts = [word for word in after if isinstance(word.value, Quantity) and word.value.unit]
    if len(amounts) != 1 or any(word.value for word in after if word is not amounts[0]) or len(after) > 7 or (thing and thing.pos == "NOUN" and not thing.value):
        return None
    rest = [word.lower for word in after if word is not amounts[0] and word.pos not in ("DET", "ADV", "PUNCT") and word.lower not in ("about", "around") or word.lower in ("long", "high", "tall", "deep", "wide")]
    return " ".join([verb.lower, *rest]), amounts


def _with_object(clause: Clause, lead: str, thing: Word, phrases: list[tuple[str, Word]]) -> tuple[str, list[Word] | None]:
    """A plain noun belongs to the verb where a value follows: "opened its doors in 1900", "took office in 2001"."""
    own = _prepositions(clause, thing)
    idiom = not thing.value and thing.pos == "NOUN" and all(word.dep in ("prep", "det", "poss", "amod") and not word.value and word.lower not in ("a", "an", "another", "my", "our") for word in clause.children(thing))
    named = clause.subject is not None and clause.subject.lower not in ("i", "we", "you")
    if idiom and named and (following := own + phrases):
        word, noun = following[0]
        if word == "of" and not noun.value and len(following := _prepositions(clause, noun) + following[1:]) == 1:
            word, noun = f"of {noun.lower} {following[0][0]}", following[0][1]
        value = value_in(clause, noun)
        if value and word not in _SPAN_OF_TIME and not (isinstance(value[0].value, Date) and value[0].value.relative):
            return f"{lead} {written([*clause.children(thing, 'amod'), thing]).lower()} {word}", value
    dates = {word for _, noun in own if _is_time(clause, noun) and noun.head for word in noun.head.subtree()}
    return lead, [word for word in core(clause, thing) if word not in dates]


def hint_of(clause: Clause) -> str | None:
    """What the clause says that its subject is."""
    subject = clause.subject
    if subject is None:
        return None
    name = core(clause, subject)
    if len(name) == 1 and name[0].is_name:
        if name[0].description:
            return name[0].description.partition(" ")[2].strip()
        around = [word for word in clause.phrase(subject) if word.start < name[0].start and word.pos in ("NOUN", "ADJ")]
        if around:
            return written(around)
    noun = clause.child(clause.head, "attr", "appos") if clause.head.lemma == "be" else None
    article = clause.child(noun, "det") if noun else None
    if noun is None or article is None or article.lower == "the" or clause.child(clause.head, "neg"):
        return None
    return written(word for word in bare(clause.phrase(noun)) if word.start <= noun.start and not isinstance(word.value, Date))


def typed(name: Name, hint: str | None) -> Name:
    kind = category(hint.split()[-1]) if hint else "other"
    return name if kind == "other" else Name(text=name.text, type=kind)
