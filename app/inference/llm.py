"""An OpenAI-compatible endpoint: on this machine it is called directly, anywhere else through the session."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel

from app.inference.llm_budget import TokenBudget, estimated_tokens
from app.inference.llm_errors import LlmError, LlmSettingError, LlmUnreachableError
from app.inference.llm_protocol import REFUSALS, Answered, Completion, Dialect, Prompt, Refusal, parse, quoted
from app.inference.llm_settings import LlmSettings
from retrievers.context import Http, Policy
from retrievers.contract import Query
from retrievers.errors import BadQueryError, NotSentError, SourceError
from retrievers.http.addresses import is_loopback
from retrievers.http.reply import read
from retrievers.http.transport import Transport
from retrievers.settings import RetrieverSettings

_LONGEST_PROMPT_TOKENS = 2_800
"""Ollama cuts a prompt silently where it and the reply pass 4,096 tokens."""
_SHORTEST_SECRET = 8
"""Local servers are given keys such as "x", and blanking those would garble every reply."""
_FAILURES_BEFORE_REST = 3
_REST_S = 600.0


class Llm:
    def __init__(
        self, settings: LlmSettings, home: Path, session: Http, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if settings.llm_url is None:
            raise ValueError("`llm_url` is not set")
        self._settings = settings
        self._url = settings.llm_url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self._key = settings.llm_key.get_secret_value() if settings.llm_key else None
        self._policy = Policy(
            "llm",
            timeout_s=settings.llm_timeout_s,
            max_bytes=1 << 20,
            cache=False,
            accepts=REFUSALS,
            secrets=(self._key,) if self._key and len(self._key) >= _SHORTEST_SECRET else (),
        )
        self._session = session
        self._direct = Transport(RetrieverSettings())
        self._budget = TokenBudget(home, settings.llm_daily_tokens)
        self._dialects: dict[str, Dialect] = {}
        self._clock = clock
        self._failures: dict[str, int] = {}
        self._resting: dict[str, tuple[float, str]] = {}

    def is_remote(self, model: str) -> bool:
        # Ollama passes these on to its own servers.
        forwarded = model.endswith(("-cloud", ":cloud"))
        return self._settings.llm_remote or forwarded or not is_loopback(urlsplit(self._url).hostname or "")

    def ask(self, model: str, prompt: Prompt[Answered], material: BaseModel, cleared: Query | None) -> Answered:
        """A validated answer, or `LlmError`. A remote model is asked only about a claim that the gate has `cleared`."""
        until, problem = self._resting.get(model, (0.0, ""))
        if self._clock() < until:
            raise LlmError(problem)
        text = quoted(material)
        prompt_tokens = estimated_tokens(prompt.instructions + text)
        if prompt_tokens > _LONGEST_PROMPT_TOKENS:
            raise LlmError("the text is too long for one prompt")
        reserved = prompt_tokens + self._settings.llm_reply_tokens
        self._budget.reserve(reserved)
        try:
            completion = self._complete(model, prompt, text, cleared)
        except LlmError as error:
            self._budget.settle(reserved, 0)
            self._account(model, error)
            raise
        self._failures[model] = 0
        self._budget.settle(reserved, (completion.usage and completion.usage.total_tokens) or reserved)
        return completion.answer(prompt.answer)

    def _account(self, model: str, error: LlmError) -> None:
        if isinstance(error, LlmSettingError):
            self._resting[model] = self._clock() + _REST_S, str(error)
            self._session.alert(f"The LLM {model} cannot be used", f"The local models work alone, as {error}.")
        elif isinstance(error, LlmUnreachableError):
            self._failures[model] = self._failures.get(model, 0) + 1
            if self._failures[model] >= _FAILURES_BEFORE_REST:
                self._resting[model] = self._clock() + _REST_S, "it keeps failing, and is left alone for ten minutes"

    def _complete(self, model: str, prompt: Prompt[Any], text: str, cleared: Query | None) -> Completion:
        dialect: Dialect | None = self._dialects.get(model, Dialect())
        while dialect is not None:
            reply = self._send(model, dialect.body(model, prompt, text, self._settings.llm_reply_tokens), cleared)
            if isinstance(reply, Completion):
                self._dialects[model] = dialect
                return reply
            if isinstance(reply, LlmSettingError):
                raise reply
            dialect = dialect.after(reply)
        raise LlmUnreachableError(f"it answered 400; check that `llm_url` serves the model {model}")

    def _send(self, model: str, body: dict[str, Any], cleared: Query | None) -> Completion | Refusal | LlmSettingError:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        request = requests.Request("POST", self._url, json=body, headers=headers)
        try:
            if self.is_remote(model):
                return self._session.send(self._policy, request, [cleared] if cleared else [], partial(parse, model))
            reply = self._direct.exchange(_prepared(request), self._policy, self._policy.timeout_s)
            return read(reply, self._url, self._policy, partial(parse, model))
        except NotSentError as error:
            raise LlmError(str(error)) from None
        except SourceError as error:
            raise LlmUnreachableError(str(error)) from None


def _prepared(request: requests.Request) -> requests.PreparedRequest:
    try:
        return request.prepare()
    except (requests.RequestException, ValueError):  # Its message would quote the key.
        raise BadQueryError("`llm_url` or `llm_key` cannot be put into a request") from None
