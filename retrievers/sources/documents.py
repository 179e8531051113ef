"""The user's own documents."""

from collections.abc import Sequence
from itertools import groupby

from retrievers.context import Context, PassageSearch
from retrievers.contract import Outcome, Query, Tier


class Documents:
    name = "documents"
    tier: Tier = "local"
    remote = False

    def __init__(self, search: PassageSearch) -> None:
        self._search = search

    def find(self, queries: Sequence[Query]) -> list[Outcome]:
        return [
            Outcome(state="found" if findings else "empty", findings=tuple(findings), asked=bool(findings))
            for namespace, own in groupby(queries, key=lambda query: query.namespace)
            for findings in self._search(namespace, [query.text or query.keywords for query in own])
        ]


def build(context: Context) -> Documents:
    return Documents(context.search_passages)
