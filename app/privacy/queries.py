"""From a claim to what a retriever is asked."""

from collections.abc import Iterable
from datetime import datetime

from app.domain.claim_values import values_of
from app.domain.claims import Claim
from app.domain.terms import folded
from app.domain.values import Name, Phrase
from retrievers.contract import Query
from retrievers.facts import Kind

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
