"""Review nodes."""

from collections.abc import Iterable

from app.domain.errors import NotFoundError
from app.domain.reviews import Review, ReviewState, Ruling
from app.domain.revisions import Change
from app.store.graph import Queries, Row


def _reviews(rows: list[Row]) -> list[Review]:
    return [Review.model_validate(row["review"]) for row in rows]


def ask(graph: Queries, namespace: str, review: Review, change: Change) -> bool:
    """False where this very question has been answered before."""
    properties = review.model_dump(exclude={"ruling", "answered_by", "created_at", "answered_at"})
    return bool(graph.write("reviews.ask", namespace=namespace, review=properties, change_id=change.id))


def find(graph: Queries, namespace: str, review_id: str) -> Review | None:
    return next(iter(_reviews(graph.read("reviews.get", namespace=namespace, id=review_id))), None)


def get(graph: Queries, namespace: str, review_id: str) -> Review:
    if review := find(graph, namespace, review_id):
        return review
    raise NotFoundError(f"There is no review {review_id!r} in the namespace {namespace!r}.")


def queue(graph: Queries, namespace: str, limit: int, offset: int = 0, state: ReviewState = "open") -> list[Review]:
    """Most worth an answer first: what is recalled often counts for more."""
    return _reviews(graph.read("reviews.queue", namespace=namespace, state=state, limit=limit, offset=offset))


def count(graph: Queries, namespace: str, state: ReviewState = "open") -> int:
    return int(graph.read("reviews.count", namespace=namespace, state=state)[0]["count"])


def open_about(graph: Queries, namespace: str, memory_ids: Iterable[str]) -> list[Review]:
    return _reviews(graph.read("reviews.open_about", namespace=namespace, ids=list(memory_ids)))


def withdraw(graph: Queries, namespace: str, ids: Iterable[str], change: Change) -> None:
    if listed := list(ids):
        graph.write("reviews.withdraw", namespace=namespace, ids=listed, change_id=change.id)


def answer(graph: Queries, namespace: str, review_id: str, ruling: Ruling, change: Change) -> None:
    graph.write(
        "reviews.answer", namespace=namespace, id=review_id, ruling=ruling, author=change.author, change_id=change.id
    )


def undo(graph: Queries, namespace: str, memory_ids: Iterable[str], change_ids: Iterable[str]) -> None:
    """Open again what these changes closed, and withdraw what they asked."""
    graph.write("reviews.undo", namespace=namespace, memory_ids=list(memory_ids), change_ids=list(change_ids))
