"""HTTP to the service."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any, BinaryIO

import requests

from nightproof_client.discovery import Address, is_loopback
from nightproof_client.errors import ApiError, NightproofError, NotFoundError, UnreachableError

_CONNECT_S = 5
_PAUSE_S = 1


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.isoformat() if isinstance(value, date) else value


def _parameter(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(value) if isinstance(value, list | tuple) else _plain(value)


class Transport:
    def __init__(self, address: Address, timeout_s: float) -> None:
        self.url = address.url
        self._timeout_s = timeout_s
        self._session = requests.Session()
        self._session.trust_env = not is_loopback(address.url)  # A proxy would be shown the key, and could not help.
        if address.key:
            self._session.headers["Authorization"] = f"Bearer {address.key.strip()}".encode()

    def add_header(self, name: str, value: str) -> None:
        self._session.headers[name] = value

    def send(
        self,
        method: str,
        path: str,
        query: Mapping[str, Any],
        body: Mapping[str, Any] | None,
        upload: BinaryIO | None = None,
    ) -> requests.Response:
        """Waits for a service that is returning from a purge. It has not acted on the request meanwhile."""
        give_up_at = time.monotonic() + self._timeout_s
        reply = self._exchange(method, path, query, body, upload)
        while "Nightproof-Returning" in reply.headers and upload is None and time.monotonic() < give_up_at:
            time.sleep(_PAUSE_S)
            with suppress(UnreachableError):
                reply = self._exchange(method, path, query, body, upload)
        if not reply.ok:
            raise _refusal(reply)
        return reply

    def _exchange(
        self,
        method: str,
        path: str,
        query: Mapping[str, Any],
        body: Mapping[str, Any] | None,
        upload: BinaryIO | None,
    ) -> requests.Response:
        try:
            return self._session.request(
                method,
                self.url + path,
                params={name: _parameter(value) for name, value in query.items()},
                json=_plain(body),
                data=upload,
                timeout=(_CONNECT_S, self._timeout_s),
            )
        except requests.exceptions.SSLError as error:
            raise UnreachableError(
                f"No secure connection to {self.url} could be made. Check its certificate."
            ) from error
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError) as error:
            raise UnreachableError(
                f"Nightproof is not running at {self.url}. Start it with `nightproof up`."
            ) from error
        except requests.Timeout as error:
            waited = f"Nightproof at {self.url} did not answer within {self._timeout_s:g} s."
            raise UnreachableError(f"{waited} Run `nightproof doctor`.") from error
        except requests.exceptions.InvalidJSONError as error:
            raise NightproofError(f"The request cannot be written as JSON: {error}") from error
        except requests.RequestException as error:
            raise NightproofError(f"No request can be made to {self.url!r}. Check the URL and the key.") from error

    def close(self) -> None:
        self._session.close()


def _refusal(reply: requests.Response) -> ApiError:
    try:
        problem = reply.json()
        message, field = str(problem["message"]), problem.get("field")
    except (ValueError, KeyError, TypeError):
        message, field = f"{reply.url} answered {reply.status_code} {reply.reason}.", None
    return (NotFoundError if reply.status_code == 404 else ApiError)(reply.status_code, message, field)
