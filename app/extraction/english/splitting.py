"""One sentence into the statements that it makes. Where a split could change the meaning, there is none."""

from collections.abc import Callable
from dataclasses import replace

from app.domain.values import Date, Name
from app.extraction.english.clause import SUBJECTS, Clause, copula, trimmed
from app.extraction.english.names import category
from app.extraction.english.words import Word
from app.extraction.lexicon import english

_MOST_CLAUSES = 12
_AUXILIARIES = ("aux", "auxpass")
_FINITE = ("VBD", "VBZ", "VBP", "MD")
Split = list[Clause] | None


def split(sentence: Clause) -> list[Clause]:
    rules: tuple[Callable[[Clause], Split], ...] = (_run_on, _coordinated, _set_off, _described, _dated_work, _circumstances)
    done: list[Clause] = []
    waiting = [sentence]
    while waiting:
        clause = waiting.pop(0)
        parts = next(filter(None, (rule(clause) for rule in rules)), None) if len(done) + len(waiting) < _MOST_CLAUSES else None
        if parts:
            waiting[:0] = [replace(part, embedded=clause.embedded) for part in parts]
        else:
            done.append(clause)
    return done


def _is_finite(verb: Word) -> bool:
    return any(word.tag in _FINITE for word in (verb, *(child for child in verb.children if child.dep in _AUXILIARIES)))


def _is_past(clause: Clause) -> bool:
    return any(word.tag == "VBD" for word in clause.words if word is clause.head or word.dep in _AUXILIARIES)


def _is_negated(clause: Clause) -> bool:
    return clause.child(clause.head, "neg") is not None


def _name_of(clause: Clause, noun: Word) -> list[Word]:
    """A noun phrase without what is said about it in passing."""
    extra = {word for child in clause.children(noun, "relcl", "acl", "appos") if clause.set_off(child)[0].text == "," for word in clause.set_off(child)}
    return trimmed(word for word in clause.phrase(noun) if word not in extra)


def _is_specific(clause: Clause, subject: Word) -> bool:
    """Not "few birds" or "no one": what is said of those cannot be said in halves."""
    return subject.dep != "expl" and not any(word.lower in english("quantifiers") or word.dep == "nummod" for word in _name_of(clause, subject))


def _run_on(clause: Clause) -> Split:
    """Clauses on either side of a semicolon."""
    for other in clause.children(clause.head, "ccomp", "parataxis", "conj"):
        subject = clause.child(other, *SUBJECTS)
        around = clause.set_off(other)
        after = clause.words[clause.words.index(around[-1]) + 1 :][:1]
        if subject and clause.subject and any(word.text == ";" for word in (around[0], *after)):
            parts = [clause.without([*around, *(word for word in after if word.text == ";")]), Clause(other, subject, tuple(clause.phrase(other)))]
            return parts if other.start > clause.head.start else parts[::-1]
    return None


def _coordinated(clause: Clause) -> Split:
    head = clause.head
    other = next((word for word in clause.children(head, "conj") if word.pos in ("VERB", "AUX")), None)
    if other is None or clause.subject is None or head.pos not in ("VERB", "AUX") or other.lemma == other.lower and other.tag != "VB" and other.tag != "VBP" and not other.child("nsubj"):
        return None
    joiners = clause.children(head, "cc", "preconj")
    joiners = joiners[:1] if joiners else clause.children(other, "cc")[:1]
    fronted = [word for word in clause.children(head, "advcl", "prep", "mark") if word.start < clause.subject.start]
    if not joiners or any(word.lower not in ("and", "but", "yet") for word in joiners) or not all(map(_only_dates, fronted)):
        return None
    rest, phrase = clause.without([*clause.set_off(other), *clause.children(head, "cc")]), clause.phrase(other)
    if subject := clause.child(other, *SUBJECTS):
        reports = clause.child(head, "ccomp")
        return [rest, Clause(other, subject, tuple(phrase))] if _is_finite(other) and not reports else None
    return _sharing_subject(clause, rest, other, phrase)


def _only_dates(fronted: Word) -> bool:
    return fronted.dep == "prep" and any(isinstance(child.value, Date) for child in fronted.children)


def _sharing_subject(clause: Clause, rest: Clause, other: Word, phrase: list[Word]) -> Split:
    head, subject = clause.head, clause.subject
    lent = [word for word in clause.words if word.dep in _AUXILIARIES and (word.head is head or word.start < 0)]
    passive = other.tag in ("VBN", "VBD") and not clause.child(other, "dobj", *_AUXILIARIES) and (other.tag == "VBN" or clause.child(other, "agent") is not None)
    if subject is None or not _is_specific(clause, subject) or (_is_negated(clause) and not _is_finite(other)):
        return None
    if passive and other.lemma != "die" and (head.lemma == "be" or any(word.dep == "auxpass" for word in lent)):
        lent = lent or [copula(past=other.lemma in english("once") or _is_past(clause))]
    elif _is_finite(other) or other.lemma == "die":
        lent = []
    elif not lent or clause.child(other, *_AUXILIARIES) or other.tag not in ("VB", "VBN", "VBG"):
        return None
    second = Clause(other, subject, (*_name_of(clause, subject), *lent, *phrase))
    if any(word.start > head.start and word.pos != "PUNCT" for word in rest.words):
        return [rest, second]
    agent = clause.child(other, "agent")
    if agent is None or not lent:
        return None
    head.children.append(agent)  # "written and directed by": the agent is that of both.
    return [replace(rest, words=(*trimmed(rest.words), *clause.phrase(agent))), second]


def _set_off(clause: Clause) -> Split:
    """A relative clause, participle or apposition that commas set off from a name."""
    for word in clause.words:
        noun = word.head
        if noun is None or word.dep not in ("relcl", "acl", "appos", "advcl") or noun not in clause.words or word is clause.head:
            continue
        around = clause.set_off(word)
        if word.dep == "advcl":
            leads = noun is clause.head and word.tag == "VBN" and word.lemma in english("once")
            noun = clause.subject if leads else None
        elif around[0].text != ",":
            continue
        if noun is not None and noun.is_name and not clause.child(noun, "conj") and (told := _about(clause, noun, word)):
            return [clause.without(around), told]
    return None


def _about(clause: Clause, noun: Word, word: Word, name: list[Word] | None = None) -> Clause | None:
    """What the phrase headed by `word` says, as a sentence about `noun`."""
    name, phrase = name or _name_of(clause, noun), clause.phrase(word)
    name = [each for each in name if each not in phrase]
    if word.dep == "relcl":
        relative = phrase[0].lower in ("who", "which", "that") and phrase[0].dep in SUBJECTS and phrase[0].head is word
        sentential = word.lemma in ("mean", "make", "lead", "cause", "result") and phrase[0].lower == "which"
        return Clause(word, noun, (*name, *phrase[1:])) if relative and not sentential else None
    if word.dep == "appos":
        if word.value or word.pos != "NOUN" or not clause.child(word, "det", "poss") or clause.child(word, "neg"):
            return None
        verb = copula(_is_past(clause) and isinstance(noun.value, Name) and noun.value.type == "person" and word.child("poss") is None)
        verb.children.append(word)
        return Clause(verb, noun, (*name, verb, *phrase))
    if word.tag not in ("VBN", "VBD") or clause.child(word, *SUBJECTS, "mark", "dobj", *_AUXILIARIES) or len(phrase) < 2:
        return None
    past = word.lemma in english("once") or _is_past(clause) or any(isinstance(each.value, Date) or each.lower in ("formerly", "originally") for each in phrase)
    past = past or word.lemma in ("produce", "edit", "manufacture", "record", "make", "name")
    return Clause(word, noun, (*name, copula(past), *phrase))


def _indefinite_complement(clause: Clause) -> Word | None:
    """The "film" of "X is a film", where X is a name and nothing ranks it among others."""
    noun, subject = clause.child(clause.head, "attr"), clause.subject
    if clause.head.lemma != "be" or noun is None or subject is None or _is_negated(clause) or clause.child(clause.head, "aux"):
        return None
    named = subject.is_name or subject.lower in ("he", "she", "it") or any(word.is_name for word in clause.children(subject, "appos"))
    article = clause.child(noun, "det")
    ranked = any(word.tag in ("JJS", "RBS") or word.lower in english("ranking") for word in clause.children(noun))
    return noun if named and article and article.lower in ("a", "an") and not ranked else None


def _described(clause: Clause) -> Split:
    """ "X is a film directed by Y" says that X is a film, and that Y directed it."""
    noun, subject = _indefinite_complement(clause), clause.subject
    if noun is None or subject is None:
        return None
    nouns = [noun, *(word for word in clause.phrase(noun) if word.dep == "conj" and word.pos == "NOUN" and word.head is noun)]
    for word in clause.words:
        beside = word.head in nouns and word.dep in ("acl", "relcl")
        beside |= word.dep == "acl" and word.lemma in english("once") and noun.lemma in ("family", "series", "line", "brand")
        after_comma = word.dep in ("acl", "advcl") and word.lemma in english("once") and clause.set_off(word)[0].text == ","
        if not (beside or after_comma) or word.start < noun.start:
            continue
        # Whatever follows belongs to the description, wherever the parser hung it, unless it is a new verb.
        tail = [each for each in trimmed(clause.words) if each.start > clause.phrase(word)[-1].start]
        loose = tail if all(each.dep != "conj" or each.head is not clause.head for each in tail) and not any(each.head is noun and each.dep in ("acl", "relcl") for each in tail) else []
        if told := _about(clause, subject, word):
            return [clause.without([*clause.set_off(word), *loose]), replace(told, words=(*told.words, *loose))]
    return None


def _dated_work(clause: Clause) -> Split:
    """ "X is a 1999 American film" gives the year apart, since it is checked apart."""
    noun = _indefinite_complement(clause)
    if noun is None or clause.predicate or clause.subject is None or category(noun.lemma) != "work":
        return None
    article, year, *rest = [*clause.phrase(noun), noun]
    if not isinstance(year.value, Date):
        return None
    if len(rest) == 2 or (len(rest) == 3 and rest[0].lower == "video"):
        return [replace(clause, predicate="released in")]
    dated = Clause(clause.head, clause.subject, (*_name_of(clause, clause.subject), clause.head, replace(article), year, noun), predicate="released in")
    article.text = "an" if rest[0].lower[0] in "aeio" else "a"
    return [clause.without([year]), dated]


def _circumstances(clause: Clause) -> Split:
    """ "Born in Leeds in 1984" gives a place and a date, each true or false without the other."""
    head, subject = clause.head, clause.subject
    if head.lemma not in english("once") or subject is None or clause.child(head, "neg", "dobj", "advmod", "conj", "advcl") or not _is_specific(clause, subject):
        return None
    phrases = [word for word in clause.words if word.dep in ("prep", "agent") and word.lower in ("in", "on", "at", "by") and _hangs_from(word, head)]
    dates = [word for word in phrases if _only_dates(word)]
    others = [word for word in phrases if word not in dates and any(child.is_name for child in word.children)]
    if len(dates) != 1 or not others or (head.lemma not in english("once_with_place") and any(word.lower != "by" for word in others)):
        return None
    nested = {word for other in phrases if other is not dates[0] and other in dates[0].subtree() for word in other.subtree()}
    when = [word for word in clause.phrase(dates[0]) if word not in nested]
    lent = [word for word in clause.words if word.dep in _AUXILIARIES and (word.head is head or word.start < 0)]
    for word in phrases:
        if word.head and word.head is not head:
            word.head.children.remove(word)
            word.head = head
            head.children.append(word)
    dated = Clause(head, subject, (*_name_of(clause, subject), *lent, head, *trimmed(when)))
    return [dated, clause.without([*clause.set_off(dates[0])])]


def _hangs_from(preposition: Word, verb: Word) -> bool:
    """The parser often hangs the second of two phrases on the first one's name or date."""
    noun = preposition.head
    return noun is verb or (noun is not None and noun.value is not None and noun.head is not None and noun.head.head is verb and noun.dep == "pobj")


def embedded_facts(clause: Clause, own: bool) -> list[Clause]:
    """What a clause reports or takes for granted. `own`: it is about the speaker's circle, whose word is passed on."""
    facts = []
    for word in clause.words:
        verb, subject = word.head, clause.child(word, *SUBJECTS)
        if word.dep == "ccomp" and verb and subject and _is_finite(word) and not clause.child(verb, "neg"):
            phrase = clause.phrase(word)
            passed_on = verb.lemma in english("relaying") or (own and verb.lemma in english("saying"))
            if passed_on and phrase[0].lower not in ("if", "whether") and not phrase[0].tag.startswith("W"):
                facts += split(Clause(word, subject, tuple(phrase[phrase[0].lower == "that" :]), embedded=True))
    for work, by, author in zip(clause.words, clause.words[1:], clause.words[2:], strict=False):
        if own and work.is_name and work.dep == "dobj" and by.lower == "by" and author.is_name and isinstance(author.value, Name) and author.value.type == "person":
            verb = copula(past=False)
            verb.children.append(by)
            facts.append(Clause(verb, work, (work, verb, by, author), embedded=True))
    return facts
