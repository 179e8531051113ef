"""Runs a query that the owner wrote, for reading only."""

import math
from collections.abc import Mapping
from typing import Any

import neo4j
from neo4j.exceptions import DriverError, Neo4jError
from neo4j.graph import Node, Path, Relationship

from app.domain.errors import InvalidInputError, UnavailableError
from app.domain.model import Model
from app.store.graph import Graph
from app.store.query_guard import require_harmless

_UNMASKED = "given"
"""Holds a memory's secrets, so it is left out of nodes. A query that names it gets it."""


class Table(Model):
    columns: list[str]
    rows: list[list[Any]]
    """A node is `{labels, properties}`, an edge `{type, start, end, properties}`, a path `{nodes, relationships}`."""
    truncated: bool
    """There were more rows than the limit."""


def _plain(value: Any) -> Any:
    match value:
        case Node():
            # A document's whole text is as given. Its passages hold it masked.
            shown = {name: item for name, item in value.items() if name != "text" or "Source" not in value.labels}
            return {"element_id": value.element_id, "labels": sorted(value.labels), "properties": _plain(shown)}
        case Relationship():
            start, end = (getattr(node, "element_id", None) for node in value.nodes)
            return {"type": value.type, "start": start, "end": end, "properties": _plain(dict(value))}
        case Path():
            return {"nodes": _plain(value.nodes), "relationships": _plain(value.relationships)}
        case _ if hasattr(value, "iso_format"):
            return value.iso_format()
        case dict():
            return {key: _plain(item) for key, item in value.items() if key != _UNMASKED}
        case list() | tuple():
            return [_plain(item) for item in value]
        case float() if not math.isfinite(value):
            return str(value)
    return value


def _read(transaction: neo4j.Transaction, query: str, parameters: dict[str, Any], limit: int) -> Table:
    # Commands on users go to the system database, which is why the transaction's mode is not left to refuse them.
    if transaction.run(f"EXPLAIN {query}", parameters).consume().query_type != "r":
        raise InvalidInputError("query", "may only read; change memories with the other commands, which keep history")
    result = transaction.run(query, parameters)
    records = result.fetch(limit + 1)
    rows = [_plain(record.values()) for record in records[:limit]]
    return Table(columns=list(result.keys()), rows=rows, truncated=len(records) > limit)


def run(graph: Graph, query: str, parameters: Mapping[str, Any], limit: int, timeout_s: float) -> Table:
    require_harmless(query)
    try:
        with graph.driver.session(database="neo4j", default_access_mode="READ", fetch_size=limit + 1) as session:
            # Never committed: the session rolls it back.
            return _read(session.begin_transaction(timeout=timeout_s), query, dict(parameters), limit)
    except Neo4jError as error:
        if "TimedOut" in (error.code or ""):
            raise InvalidInputError("query", f"took more than {timeout_s:g} s; narrow it, or allow longer") from error
        raise InvalidInputError("query", (error.message or "").partition("\n")[0].partition(" (line ")[0]) from error
    except OverflowError as error:
        raise InvalidInputError("parameters", "hold a number that does not fit into 64 bits") from error
    except DriverError as error:
        raise UnavailableError(f"Neo4j does not answer at {graph.url}. Run `nightproof doctor`.") from error
