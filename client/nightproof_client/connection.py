"""A connection to the service, in one namespace."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from nightproof_client.discovery import discover
from nightproof_client.errors import NightproofError, NotFoundError
from nightproof_client.transport import Transport


def segment(id_: str) -> str:
    if not id_.strip(". "):  # It would name the collection, or its parent.
        raise NotFoundError(404, f"There is nothing with the id {id_!r}.")
    return quote(id_, safe="")


class Connection:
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

    def for_assistant(self) -> Self:
        """From now on its changes are marked as an assistant's over MCP, and it cannot erase."""
        self._transport.add_header("Nightproof-Via", "mcp")
        return self

    def request(
        self,
        method: str,
        path: str,
        *,
        query: Mapping[str, Any] | None = None,
        body: Mapping[str, Any] | None = None,
        user_id: str | None = None,
        scoped: bool = True,
    ) -> Any:
        """Any route. The namespace goes into the body where there is one, and otherwise into the query."""
        scope = {"namespace": self.namespace if user_id is None else user_id} if scoped else {}
        if body is None:
            reply = self._transport.send(method, path, {**scope, **(query or {})}, None)
        else:
            reply = self._transport.send(method, path, query or {}, {**scope, **body})
        try:
            return reply.json() if reply.content else None
        except ValueError:
            raise NightproofError(f"{self.url} did not answer in JSON. Is another program on that port?") from None
