"""The claims that are standing facts."""

from app.store.graph import Queries


def lasting(
    graph: Queries, namespace: str, at_least: float, limit: int, speaker: str | None, tag: str | None
) -> list[tuple[str, str]]:
    """For each, a memory of the user's and the words in which that says it. Personal ones come first."""
    given = {"at_least": at_least, "limit": limit, "speaker": speaker, "tag": tag}
    rows = graph.read("profiles.lasting", namespace=namespace, **given)
    return [(row["id"], row["text"][slice(*row["span"])] if row["span"] else "") for row in rows]


def unscored(graph: Queries, namespace: str, limit: int) -> dict[str, str]:
    """Texts by id."""
    return {row["id"]: row["text"] for row in graph.read("profiles.unscored", namespace=namespace, limit=limit)}
