"""Whether two claims are about the same thing, which comes before any comparison of what they say."""

import re

from app.domain.text.terms import folded
from app.judging.relations.lexicon import SELF, Words, nested, overlap
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Pair


def are_namesakes(pair: Pair) -> bool:
    one, other = pair.earlier, pair.later
    same_name = folded(one.claim.subject or "") == folded(other.claim.subject or "")
    return same_name and bool(one.entity and other.entity) and one.entity != other.entity


def same_subject(pair: Pair) -> bool:
    one, other = pair.earlier, pair.later
    if pair.is_bilingual and one.relatives and SELF in one.subject & other.subject:
        return one.relatives == other.relatives
    return bool(one.entity and one.entity == other.entity) or (bool(one.subject) and one.subject == other.subject)


def _labels(words: Words) -> Words:
    return frozenset(word for word in words if any(map(str.isdigit, word)))


def _speaks_of(statement: Statement, other: Statement) -> bool:
    """Whether the statement names the other's subject. That it mentions the user says little."""
    subject = other.subject - {SELF}
    is_anothers = SELF in other.subject and SELF not in statement.words and statement.entity is not None
    return bool(subject) and subject <= statement.context_words and not is_anothers


def related_subjects(pair: Pair) -> bool:
    """The same subject, or one's subject is a thing that the other speaks of: "I pay 900 in rent", "the rent rose"."""
    one, other = pair.earlier, pair.later
    if same_subject(pair):
        return True
    if not (one.subject and other.subject):
        return nested(one.words, other.words) or _speaks_of(one, other) or _speaks_of(other, one)
    if not nested(_labels(one.subject), _labels(other.subject)):
        return False
    if any(a.relatives and not a.subject - {SELF} <= b.all_words for a, b in ((one, other), (other, one))):
        return False
    is_joint = any(re.search(" and |[和跟与]", each.claim.subject or "") for each in (one, other))
    return _speaks_of(one, other) or _speaks_of(other, one) or (is_joint and nested(one.subject, other.subject))


def are_other_subjects(pair: Pair) -> bool:
    """Two tickets, or two people of whom different things are said. With one object they may be rivals for a post."""
    one, other = pair.earlier, pair.later
    if not nested(_labels(one.subject), _labels(other.subject)):
        return True
    if not pair.is_english or not (one.entity and other.entity) or related_subjects(pair):
        return False
    return not overlap(one.object | one.subject, other.context_words) and not overlap(other.object, one.all_words)


def predications(pair: Pair) -> tuple[Words, Words]:
    """The words of each, apart from a subject that they share under any of its names."""
    shared = pair.earlier.subject | pair.later.subject if same_subject(pair) else frozenset()
    return pair.earlier.words - shared - {SELF}, pair.later.words - shared - {SELF}
