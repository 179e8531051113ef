"""Whether two claims are about the same thing, which comes before any comparison of what they say."""

from app.domain.text.terms import folded
from app.judging.relations.lexicon import SELF, Words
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


def predications(pair: Pair) -> tuple[Words, Words]:
    """The words of each, apart from a subject that they share under any of its names."""
    shared = pair.earlier.subject | pair.later.subject if same_subject(pair) else frozenset()
    return pair.earlier.words - shared - {SELF}, pair.later.words - shared - {SELF}
