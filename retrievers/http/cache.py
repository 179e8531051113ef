"""Replies of the last 24 hours, in one SQLite file that knows which claims each reply was about."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

from retrievers.contract import Query
from retrievers.http.reply import Reply

LIFETIME_S = 24 * 3600
# With `secure_delete` and a rollback journal, a forgotten reply is overwritten on disk too.
_OPENING = """
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS reply (key TEXT PRIMARY KEY, at REAL, status INTEGER, headers TEXT, body BLOB);
CREATE TABLE IF NOT EXISTS about (
    key TEXT REFERENCES reply ON DELETE CASCADE, namespace TEXT, claim_id TEXT, PRIMARY KEY (key, namespace, claim_id)
);
CREATE INDEX IF NOT EXISTS reply_age ON reply (at);
"""


class Cache(Protocol):
    def get(self, key: str, about: Sequence[Query]) -> Reply | None: ...

    def put(self, key: str, reply: Reply, about: Sequence[Query]) -> None: ...

    def forget(self, namespace: str, claim_ids: Sequence[str] | None) -> None:
        """Erase the replies about these claims, or with None about the whole namespace."""


class ReplyCache:
    def __init__(self, home: Path, clock: Callable[[], float] = time.time) -> None:
        self.path = home / "replies.sqlite"
        self._clock = clock

    def get(self, key: str, about: Sequence[Query]) -> Reply | None:
        with self._opened() as database:
            row = database.execute("SELECT status, headers, body FROM reply WHERE key = ?", (key,)).fetchone()
            if row is None:
                return None
            self._tie(database, key, about)
        return Reply(row[0], json.loads(row[1]), row[2])

    def put(self, key: str, reply: Reply, about: Sequence[Query]) -> None:
        with self._opened() as database:
            database.execute(
                "INSERT INTO reply VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (key, self._clock(), reply.status, json.dumps(reply.headers), reply.body),
            )
            self._tie(database, key, about)

    def forget(self, namespace: str, claim_ids: Sequence[str] | None) -> None:
        with self._opened() as database:
            database.execute(
                "DELETE FROM reply WHERE key IN (SELECT key FROM about WHERE namespace = ?1"
                " AND (?2 IS NULL OR claim_id IN (SELECT value FROM json_each(?2))))",
                (namespace, None if claim_ids is None else json.dumps(list(claim_ids))),
            )

    @staticmethod
    def _tie(database: sqlite3.Connection, key: str, about: Sequence[Query]) -> None:
        rows = [(key, query.namespace, query.claim_id) for query in about]
        database.executemany("INSERT OR IGNORE INTO about VALUES (?, ?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.touch(mode=0o600)
        with closing(sqlite3.connect(self.path, timeout=30)) as database:
            database.executescript(_OPENING)
            with database:
                database.execute("DELETE FROM reply WHERE at <= ?", (self._clock() - LIFETIME_S,))
                yield database
