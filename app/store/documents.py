"""A user's documents, and their division into passages."""

from collections.abc import Callable, Sequence
from datetime import datetime, tzinfo

from app.domain.documents import Document
from app.domain.identity import caption, digest, next_arrival
from app.domain.memories import in_utc
from app.domain.terms import terms
from app.store import namespaces
from app.store.fulltext import scope
from app.store.graph import Queries, Row

_BATCH = 100


def add(graph: Queries, namespace: str, documents: Sequence[Document], zone: tzinfo) -> list[str]:
    """Their ids, in order. The same text, URL and title make the same document."""
    rows: list[Row] = [
        document.model_dump(exclude={"published"})
        | {
            "id": f"document:{digest(document.url, document.title, document.text)}",
            "name": caption(document.title or document.url or document.text[:200]),
            "published_at": document.published and in_utc(document.published, zone),
        }
        for document in documents
    ]
    namespaces.ensure(graph, namespace)
    graph.write("documents.add", namespace=namespace, rows=sorted(rows, key=lambda row: row["id"]))
    return [row["id"] for row in rows]


def divide_waiting(graph: Queries, split: Callable[[str], list[str]], namespace: str | None = None) -> int:
    """Turn one batch of new documents into passages, and say how many documents that was."""
    waiting = graph.read("documents.waiting", namespace=namespace, limit=_BATCH)
    rows = [
        {
            "namespace": document["namespace"],
            "id": document["id"],
            "passages": [
                {
                    "id": digest(document["id"], position),
                    "position": position,
                    "text": text,
                    "name": caption(text),
                    "terms": " ".join(terms(f"{document['title'] or ''} {text}")),
                    "scope": scope(document["namespace"]),
                }
                for position, text in enumerate(split(document["text"]))
            ],
        }
        for document in waiting
    ]
    if rows:
        graph.write("documents.add_passages", rows=rows, arrival=next_arrival())
    return len(rows)


def newest(graph: Queries, namespace: str) -> datetime | None:
    return next((row["created_at"] for row in graph.read("documents.newest", namespace=namespace)), None)
