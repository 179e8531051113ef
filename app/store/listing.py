"""A namespace's memories as a person leafs through them: by position, and with their number."""

from app.domain.memories import Memory
from app.store.graph import Queries
from app.store.memories import Selection, from_node


def newest(graph: Queries, namespace: str, selection: Selection, limit: int, offset: int) -> tuple[list[Memory], int]:
    """One page, and how many match in all. It goes by status, verdict, origin and tag alone."""
    wanted = selection.model_dump(include={"status", "verdict", "origin", "tag"})
    [row] = graph.read("listing.newest", namespace=namespace, limit=limit, offset=offset, **wanted)
    return [from_node(node) for node in row["memories"]], row["total"]


def unread(graph: Queries, namespace: str) -> int:
    """The memories and documents that the worker has yet to read."""
    return int(graph.read("listing.unread", namespace=namespace)[0]["count"])
