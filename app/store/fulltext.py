"""Lucene queries. An index has no tenant filter, so each node carries a token for its namespace."""

from collections.abc import Iterable

from app.domain.identity import digest

_MOST_TERMS = 200


def scope(namespace: str) -> str:
    return digest(namespace)


def lucene(namespace: str, terms: Iterable[str]) -> str | None:
    """A query for any of the terms, which come from `app.domain.terms`; None where there are none."""
    quoted = " ".join(f'"{term}"' for term in list(dict.fromkeys(terms))[:_MOST_TERMS])
    return f"+scope:{scope(namespace)}^0 +terms:({quoted})" if quoted else None
