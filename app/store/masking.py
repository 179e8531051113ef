"""Rewriting what was stored before secrets were masked."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from app.domain.identity import caption
from app.domain.memories import Memory
from app.store import documents, memories, mirror
from app.store.graph import Queries

_AT_ONCE = 1000
Hide = Callable[[Any], Any]


def unmasked_namespaces(graph: Queries) -> list[str]:
    return [row["namespace"] for row in graph.read("masking.namespaces")]


def in_order(graph: Queries, namespace: str) -> Iterator[Memory]:
    after = -1
    while rows := graph.read("masking.memories", namespace=namespace, after=after, limit=_AT_ONCE):
        yield from (memories.from_node(row["memory"]) for row in rows)
        after = rows[-1]["memory"]["arrival"]


def hide_in_proposals(graph: Queries, memory: Memory, hide: Hide) -> None:
    asked = graph.read("masking.proposals", namespace=memory.namespace, id=memory.id)
    rows = [row | {"proposal": hide(row["proposal"])} for row in asked]
    graph.write("masking.save_proposals", namespace=memory.namespace, rows=rows)


def document_ids(graph: Queries, namespace: str) -> list[str]:
    return [row["id"] for row in graph.read("masking.documents", namespace=namespace)]


def mask_document(graph: Queries, namespace: str, id_: str, mask: documents.Mask) -> set[str]:
    """Returns its secrets. Where it has any, it is divided into passages again."""
    [row] = graph.read("masking.document", namespace=namespace, id=id_)
    given = row | json.loads(row["given"] or "{}")
    secrets = {each for name in ("title", "url", "text") for each in mask(given[name] or "")[1]}
    if secrets:
        properties = documents.shown(given["title"], given["url"], given["text"], mask)
        graph.write("masking.divide_again", namespace=namespace, id=id_, properties=properties)
        mirror.enqueue(graph, namespace, "Passage", row["passage_ids"])
    return secrets


def hide_in_quotes(graph: Queries, namespace: str, secrets: set[str], hide: Hide) -> None:
    found = [row["evidence"] for row in graph.read("masking.quotes", namespace=namespace, secrets=list(secrets))]
    rows = [hide(each) | {"id": each["id"], "name": caption(hide(each["quote"]))} for each in found]
    graph.write("masking.save_quotes", namespace=namespace, rows=rows)


def mark_masked(graph: Queries, namespace: str) -> None:
    graph.write("masking.done", namespace=namespace)
