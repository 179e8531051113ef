"""The verbs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from nightproof_client.discovery import discover
from nightproof_client.errors import NightproofError
from nightproof_client.transport import Transport


class Nightproof:
    """Without arguments, it finds the service on this machine, and its key."""

    def __init__(
        self,
        url: str | None = None,
        api_key: str | None = None,
        *,
        namespace: str = "default",
        home: Path | None = None,
        timeout_s: float = 300,
    ) -> None:
        self.namespace = namespace
        self._transport = Transport(discover(url, api_key, home), timeout_s)
        self.url = self._transport.url

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def request(
        self, method: str, path: str, *, query: Mapping[str, Any] | None = None, body: Mapping[str, Any] | None = None
    ) -> Any:
        """Any route. The namespace goes into the body where there is one, and otherwise into the query."""
        scope = {"namespace": self.namespace}
        if body is None:
            reply = self._transport.send(method, path, {**scope, **(query or {})}, None)
        else:
            reply = self._transport.send(method, path, query or {}, {**scope, **body})
        try:
            return reply.json() if reply.content else None
        except ValueError:
            raise NightproofError(f"{self.url} did not answer in JSON. Is another program on that port?") from None
