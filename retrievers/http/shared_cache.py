"""The reply cache in Redis, for workers on several machines."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any

from retrievers.contract import Query
from retrievers.http.cache import LIFETIME_S
from retrievers.http.reply import Reply


class SharedCache:
    def __init__(self, redis: Any, prefix: str) -> None:
        self._redis = redis
        self._prefix = prefix

    def get(self, key: str, about: Sequence[Query]) -> Reply | None:
        stored = self._redis.get(self._reply(key))
        if stored is None:
            return None
        self._tie(key, about)
        head, _, body = stored.partition(b"\n")
        status, headers = json.loads(head)
        return Reply(status, headers, body)

    def put(self, key: str, reply: Reply, about: Sequence[Query]) -> None:
        self._tie(key, about)
        head = json.dumps([reply.status, reply.headers]).encode()
        self._redis.set(self._reply(key), head + b"\n" + reply.body, ex=LIFETIME_S, nx=True)

    def forget(self, namespace: str, claim_ids: Sequence[str] | None) -> None:
        if claim_ids is None:
            ties = list(self._redis.scan_iter(self._about(namespace, "*"), count=1000))
        else:
            ties = [self._about(namespace, claim_id) for claim_id in claim_ids]
        for tie in ties:
            self._redis.delete(*self._redis.smembers(tie), tie)

    def _tie(self, key: str, about: Sequence[Query]) -> None:
        with self._redis.pipeline() as together:
            for tie in {self._about(query.namespace, query.claim_id) for query in about}:
                together.sadd(tie, self._reply(key)).expire(tie, LIFETIME_S)
            together.execute()

    def _reply(self, key: str) -> str:
        return f"{self._prefix}:reply:{key}"

    def _about(self, namespace: str, claim_id: str) -> str:
        return f"{self._prefix}:about:{hashlib.sha256(namespace.encode()).hexdigest()[:24]}:{claim_id}"
