"""Ids and clocks."""

import hashlib
import json
import secrets
import threading
import time
from datetime import UTC, datetime

_arrivals = threading.Lock()
_last_arrival = 0


def now() -> datetime:
    return datetime.now(UTC)


def new_id() -> str:
    return secrets.token_hex(8)


def digest(*parts: object) -> str:
    """An id that depends on the parts alone, and is short enough for an index whatever their size."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:24]


def next_arrival() -> int:
    """Microseconds since 1970, never the same twice. It breaks ties between memories with one `at`."""
    global _last_arrival
    with _arrivals:
        _last_arrival = max(_last_arrival + 1, time.time_ns() // 1000)
        return _last_arrival


def caption(text: str, length: int = 80) -> str:
    """A node's `name`, which Neo4j Browser shows."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1] + "…"
