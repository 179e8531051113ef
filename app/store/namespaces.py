"""Namespaces, and the lock that puts one's changes in a row."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from app.domain.selection import WEAK_BELOW
from app.store.graph import Graph, Queries

Result = TypeVar("Result")


class _DryRunOverError(Exception):
    pass


def change(graph: Graph, namespace: str, work: Callable[[Queries], Result], *, dry_run: bool = False) -> Result:
    """Run `work` in one transaction, with no other change to the namespace's beliefs under way.

    Adding a memory does not wait for this lock. A dry run gives the same result and is rolled back.
    """
    results: list[Result] = []

    def locked(transaction: Queries) -> None:
        transaction.write("namespaces.lock", namespace=namespace)
        results.append(work(transaction))
        if dry_run:
            raise _DryRunOverError

    with suppress(_DryRunOverError):
        graph.transact(locked)
    return results[-1]


def ensure(graph: Queries, namespace: str) -> None:
    graph.write("namespaces.ensure", namespace=namespace)


def ensure_all(graph: Queries) -> None:
    """A privacy rule, say, can precede its namespace's first memory. This reads every node."""
    graph.write("namespaces.ensure_all")


def names(graph: Queries) -> list[str]:
    return [row["namespace"] for row in graph.read("namespaces.all")]


def weak_below(graph: Queries, namespace: str) -> float:
    return next((row["weak_below"] for row in graph.read("namespaces.weak_below", namespace=namespace)), WEAK_BELOW)


def set_weak_below(graph: Queries, namespace: str, value: float) -> None:
    graph.write("namespaces.set_weak_below", namespace=namespace, weak_below=value)
