"""What a retriever is built with. Each entry point of `nightproof.retrievers` is `build(context) -> Retriever`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeVar

import numpy as np
import requests
from numpy.typing import NDArray

from retrievers.contract import Finding, Query
from retrievers.settings import RetrieverSettings

Parsed = TypeVar("Parsed")


@dataclass(frozen=True)
class Policy:
    """How a source wants to be treated."""

    source: str
    per_minute: float | None = None
    """None for a host that the user runs."""
    bursts: bool = False
    """The host counts requests a minute, so they may come at once. Otherwise they are spaced evenly."""
    per_day: int | None = None
    dollars_each: float = 0.0
    timeout_s: float = 20.0
    """For the reply to begin, and then for all of its body, not for each read."""
    max_bytes: int = 32 << 20
    retries: int = 3
    cache: bool = True
    accepts: frozenset[int] = frozenset()
    """Statuses besides 2xx that `parse` reads itself."""
    gave_up: re.Pattern[bytes] | None = None
    """For a query engine: its words for a query that ran too long. Any timeout is then the query's fault."""
    secrets: tuple[str, ...] = field(default=(), repr=False)
    """Keys in the request. They are blanked in the ledger, the cache, logs and errors."""
    key_setting: str | None = None
    """The setting that holds its key, which a 401 or 403 then refuses."""
    any_host: bool = False
    """The URLs come from strangers: private addresses are refused, and one site's failure suspends nothing."""


class Http(Protocol):
    def send(
        self,
        policy: Policy,
        request: requests.Request,
        about: Sequence[Query],
        parse: Callable[[requests.Response], Parsed],
    ) -> Parsed:
        """Send through the gate, cache, limits, retries and ledger, or raise `SourceError`.

        A reply is cached only once `parse` has accepted it.
        """

    def alert(self, title: str, body: str) -> None:
        """Tell the user of a failure that only they can mend."""


class PassageSearch(Protocol):
    def __call__(self, namespace: str, texts: Sequence[str]) -> list[list[Finding]]:
        """For each text, the best passages of the user's documents."""


@dataclass(frozen=True)
class Context:
    settings: RetrieverSettings
    home: Path
    http: Http
    search_passages: PassageSearch
    embed: Callable[[Sequence[str]], NDArray[np.float32]]
    """Unit vectors, one row a text."""
