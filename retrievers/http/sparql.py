"""SPARQL SELECT over SPARQLWrapper, sent through the shared HTTP session."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import pyoxigraph
import requests
from SPARQLWrapper import GET, JSON, POST, SPARQLWrapper

from retrievers.context import Http, Policy
from retrievers.contract import Query
from retrievers.errors import SourceError

Row = dict[str, str]
"""One solution. An unbound variable is absent."""

_LONGEST_GET = 1500
# Virtuoso sends these with a result that it cut short.
_INCOMPLETE_HEADERS = ("X-SQL-State", "X-SPARQL-Anytime", "X-SPARQL-MaxRows")
# Blazegraph, QLever and Virtuoso.
_TIMED_OUT = re.compile(rb"TimeoutException|Operation timed out|S1T00")


class IncompleteReplyError(SourceError):
    """The endpoint stopped early. `rows` are sound, but a missing one proves nothing."""

    def __init__(self, problem: str, rows: list[Row]) -> None:
        super().__init__(problem)
        self.rows = rows


def literal(text: str, language: str | None = None) -> str:
    return str(pyoxigraph.Literal(text, language=language))


def iri(address: str) -> str:
    """Raises `ValueError` for anything that is no IRI."""
    return str(pyoxigraph.NamedNode(address))


def values(variable: str, terms: Iterable[str]) -> str:
    """A VALUES clause of written terms, in one order, so that the same question hits the cache."""
    return f"VALUES ?{variable} {{ {' '.join(sorted(set(terms)))} }}"


def table(variables: str, rows: Iterable[str]) -> str:
    """The same for several variables: `table("?a ?b", ["1 2", "3 4"])`."""
    return f"VALUES ({variables}) {{ {' '.join(f'({row})' for row in sorted(set(rows)))} }}"


class Endpoint:
    def __init__(self, url: str, http: Http, policy: Policy) -> None:
        self._url = url
        self._http = http
        self._policy = replace(policy, gave_up=_TIMED_OUT)

    def select(self, text: str, about: Sequence[Query]) -> list[Row]:
        """A SELECT query's whole result, or a `SourceError`: a `QueryTimeoutError` where it ran too long."""
        client = _SessionClient(self._url, self._http, self._policy, about)
        client.setQuery(text)
        client.setMethod(GET if len(text.encode()) <= _LONGEST_GET else POST)
        rows: list[Row] = client.query().response  # type: ignore[assignment]
        return rows


class _SessionClient(SPARQLWrapper):
    """SPARQLWrapper builds the request. Left to send it, it would bypass the gate, cache, limits and ledger."""

    def __init__(self, url: str, http: Http, policy: Policy, about: Sequence[Query]) -> None:
        super().__init__(url, returnFormat=JSON)
        self.setOnlyConneg(True)
        self._http = http
        self._policy = policy
        self._about = about

    def _query(self) -> tuple[Any, str]:
        built = self._createRequest()
        headers = {"Accept": "application/sparql-results+json"}
        if content_type := built.get_header("Content-type"):
            headers["Content-Type"] = content_type
        request = requests.Request(built.get_method(), built.full_url, headers=headers, data=built.data)
        return self._http.send(self._policy, request, self._about, self._rows), JSON

    def _rows(self, reply: requests.Response) -> list[Row]:
        bindings = reply.json()["results"]["bindings"]
        rows = [{name: str(term["value"]) for name, term in binding.items()} for binding in bindings]
        if reply.status_code == 206 or any(header in reply.headers for header in _INCOMPLETE_HEADERS):
            raise IncompleteReplyError("it cut the result short", rows)
        return rows
