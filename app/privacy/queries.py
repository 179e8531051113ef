"""From a claim to what a retriever is asked."""

from collections.abc import Iterable
from datetime import datetime

from app.domain.claims import Claim
from app.domain.text.claim_values import values_of
from app.domain.text.terms import folded
from app.domain.values import Name, Phrase
from app.privacy.clearance import Clearance
from app.privacy.labels import Labels
from app.privacy.names import name_key
from app.privacy.words import content_words
from retrievers.contract import Query
from retrievers.facts import Kind

_OF_NO_WORDS = {"namespace", "claim_id", "language", "value_kinds", "volatility", "at"}
_KINDS: dict[str, Kind] = {"date": "date", "quantity": "quantity", "name": "item", "phrase": "item"}


def other_names(claim: Claim) -> tuple[str, ...]:
    """The names besides the subject and the value in doubt."""
    taken = [folded(text) for text in (claim.subject, claim.object and claim.object.text) if text]
    names = dict.fromkeys(mention.name for mention in claim.mentions)
    return tuple(name for name in names if not any(folded(name) in text for text in taken))


def _phrases(claim: Claim) -> list[str]:
    """Plain words that may be a name all the same: "capital: porto"."""
    return [each.written for each in values_of(claim) if isinstance(each.value, Phrase)]


def keywords(parts: Iterable[str | None]) -> str:
    return " ".join(dict.fromkeys(" ".join(part.split()) for part in parts if part))


def local_query(namespace: str, claim_id: str, claim: Claim, at: datetime) -> Query:
    """All that is known of the claim. Only for retrievers on this machine."""
    entities = other_names(claim)
    return Query(
        namespace=namespace,
        claim_id=claim_id,
        language="zh" if claim.language == "zh" else "en",
        subject=claim.subject,
        subject_hint=claim.subject_hint,
        attribute=claim.predicate,
        value_kinds=frozenset(_KINDS[each.value.kind] for each in values_of(claim)),
        value_name=claim.object.text if isinstance(claim.object, Name) else None,
        entities=entities,
        nearby=tuple(dict.fromkeys((*claim.about, *(each.name for each in claim.mentions), *_phrases(claim)))),
        keywords=keywords([claim.subject, *entities, claim.predicate]),
        topic=claim.topic,
        volatility=claim.volatility,
        at=at,
        text=claim.text,
    )


def remote_query(whole: Query, claim: Claim, clearance: Clearance, labels: Labels) -> Query | None:
    """What may leave, if anything. Built field by field, so that nothing added to a query later leaves by default."""
    names = clearance.leaving
    bare = Query(**whole.model_dump(include=_OF_NO_WORDS), cleared=True)
    # Without a subject and keywords, only a knowledge base makes anything of a query.
    if not names and (surname := clearance.surname):
        return bare.model_copy(update={"unsent_surname": surname})
    if claim.kind != "world":
        return bare.model_copy(update={"nearby": tuple(names)}) if names else None
    if names and clearance.is_sensitive:
        return bare.model_copy(update={"subject": names[0], "keywords": names[0]})

    def public(name: str | None) -> str | None:
        return name if name and name_key(name) in map(name_key, names) else None

    subject, value = public(whole.subject), public(whole.value_name)
    about = subject or clearance.own_words(whole.subject) or next((name for name in names if name != value), None)
    finding = content_words(clearance.own_words(_finding(claim)) or "")
    if not (about or names or (finding and claim.subject is None)):
        return None
    entities = tuple(filter(public, whole.entities))
    attribute = clearance.own_words(whole.attribute) or labels(claim, whole.value_kinds)
    searched = [finding] if finding and not claim.predicate else [about, *entities, attribute, finding]
    phrases = [clearance.own_words(phrase) for phrase in _phrases(claim)]
    return bare.model_copy(
        update={
            "subject": subject,
            "subject_hint": clearance.own_words(whole.subject_hint),
            "attribute": attribute,
            "value_name": value,
            "entities": entities,
            "nearby": tuple(each for each in (*names, *phrases) if each and each not in (subject, value, *entities)),
            "keywords": keywords(searched) if about or finding else "",
            "topic": whole.topic if clearance.allows_words else "general",
        }
    )


def _finding(claim: Claim) -> str | None:
    """What a claim about no person says: "the risk of stroke". A search for science or news needs it."""
    if any(each.type == "person" for each in claim.mentions) or claim.is_field:
        return None
    if claim.predicate is None:
        return claim.text
    return claim.object.text if isinstance(claim.object, Phrase) else None
