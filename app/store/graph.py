"""The connection to Neo4j, which runs the named queries of `cypher/`."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from typing import Any, Protocol, TypeVar, cast

import neo4j
from neo4j.exceptions import DatabaseError, ServiceUnavailable, SessionExpired, TransientError
from neo4j.time import DateTime

from app.domain.errors import UnavailableError

Row = dict[str, Any]
Result = TypeVar("Result")
_RETRY_S = 10
_PLAIN = {str, int, float, bool, type(None)}


@cache
def _topic(topic: str) -> dict[str, str]:
    text = files("cypher").joinpath(f"{topic}.cypher").read_text("utf-8")
    _, *blocks = re.split(r"^// name: (\w+)$", text, flags=re.MULTILINE)
    return {name: body.strip().removesuffix(";") for name, body in zip(blocks[::2], blocks[1::2], strict=True)}


def query_text(name: str) -> str:
    """`memories.get` is the block after `// name: get` in `cypher/memories.cypher`."""
    topic, _, block = name.partition(".")
    return _topic(topic)[block]


def _native(value: Any) -> Any:
    if isinstance(value, DateTime):
        return value.to_native()
    if isinstance(value, dict):
        return {key: _native(item) for key, item in value.items()}
    if isinstance(value, list):
        return [item if type(item) in _PLAIN else _native(item) for item in value]
    return value


class Queries(Protocol):
    """The graph itself, where each query is a transaction, or one open transaction."""

    def read(self, query: str, /, **parameters: Any) -> list[Row]: ...

    def write(self, query: str, /, **parameters: Any) -> list[Row]: ...

    def stream(self, query: str, /, **parameters: Any) -> Iterator[Row]:
        """In a transaction, the rows are fetched as they are needed."""


class Transaction:
    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(query, **parameters))

    write = read

    def stream(self, query: str, /, **parameters: Any) -> Iterator[Row]:
        return (_native(dict(record)) for record in self._transaction.run(query_text(query), parameters))


class Graph:
    def __init__(self, url: str, user: str, password: str) -> None:
        self.url = url
        self.driver = neo4j.GraphDatabase.driver(
            url,
            auth=(user, password),
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            max_transaction_retry_time=_RETRY_S,
            initial_retry_delay=0.05,
        )

    def read(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda transaction: transaction.read(query, **parameters))

    def write(self, query: str, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: transaction.write(query, **parameters))

    def stream(self, query: str, /, **parameters: Any) -> Iterator[Row]:
        return iter(self.read(query, **parameters))

    def reading(self, work: Callable[[Queries], Result]) -> Result:
        return self._run(neo4j.Session.execute_read, work)

    def transact(self, work: Callable[[Queries], Result]) -> Result:
        """Run `work` as one transaction. It is run again after a deadlock, so it must have no other effect."""
        return self._run(neo4j.Session.execute_write, work)

    def _run(self, execute: Callable[..., Any], work: Callable[[Queries], Result]) -> Result:
        try:
            with self.driver.session(database="neo4j") as session:
                return cast(Result, execute(session, lambda transaction: work(Transaction(transaction))))
        except (ServiceUnavailable, SessionExpired) as error:
            raise UnavailableError(f"Neo4j does not answer at {self.url}. Run `nightproof doctor`.") from error
        except (TransientError, DatabaseError) as error:
            problem = f"Neo4j cannot do this now ({error.code}): it is busy, or out of memory or disk."
            raise UnavailableError(f"{problem} Try again, or run `nightproof doctor`.") from error

    def close(self) -> None:
        self.driver.close()
