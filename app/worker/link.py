"""How the API has the worker do what needs the heavy models."""

from dataclasses import dataclass
from typing import TypeVar

import requests
from pydantic import BaseModel
from requests.adapters import HTTPAdapter
from urllib3 import Retry

from app.domain.errors import UnavailableError

Reply = TypeVar("Reply", bound=BaseModel)
_PATIENCE_S = 600
_SILENT = "The worker does not answer. Its log is in the data folder; `nightproof doctor` says more."


class LateError(UnavailableError):
    """The worker took the request, and did not answer in time."""


@dataclass(frozen=True)
class WorkerLink:
    port: int
    key: str

    def _post(self, path: str, body: str, timeout_s: float, retries: int) -> requests.Response:
        with requests.Session() as session:
            session.trust_env = False
            session.mount("http://", HTTPAdapter(max_retries=Retry(total=None, connect=retries, backoff_factor=0.25)))
            url, headers = f"http://127.0.0.1:{self.port}/{path}", {"Authorization": f"Bearer {self.key}"}
            try:
                return session.post(url, data=body.encode(), headers=headers, timeout=timeout_s)
            except requests.ReadTimeout as error:
                raise LateError(_SILENT) from error
            except requests.RequestException as error:
                raise UnavailableError(_SILENT) from error

    def ask(self, path: str, request: BaseModel, reply: type[Reply], timeout_s: float = _PATIENCE_S) -> Reply:
        """An idle worker restarts itself to let its models go, so a refused connection is tried again."""
        response = self._post(path, request.model_dump_json(), timeout_s, retries=6)
        if not response.ok:
            raise UnavailableError(response.text if response.status_code == requests.codes.unavailable else _SILENT)
        return reply.model_validate_json(response.content)

    def problem(self) -> str | None:
        try:
            response = self._post("health", "", timeout_s=20, retries=2)
        except UnavailableError as error:
            return str(error)
        return None if response.ok else response.text
