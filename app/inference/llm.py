"""An OpenAI-compatible endpoint: on this machine it is called directly, anywhere else through the session."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from pydantic import BaseModel

from app.inference.llm_budget import TokenBudget, estimated_tokens
from app.inference.llm_errors import LlmError, LlmUnreachableError
from app.inference.llm_protocol import Answered, Completion, Dialect, Prompt, Refusal, parse, quoted
from app.inference.llm_settings import LlmSettings
from retrievers.addresses import is_loopback
from retrievers.context import Http, Policy
from retrievers.contract import Query
from retrievers.errors import BadQueryError, NotSentError, SourceError
from retrievers.reply import read
from retrievers.settings import RetrieverSettings
from retrievers.transport import Transport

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
            accepts=frozenset({400}),
            secrets=(self._key,) if self._key and len(self._key) >= _SHORTEST_SECRET else (),
        )
        self._session = session
        self._direct = Transport(RetrieverSettings())
        self._budget = TokenBudget(home, settings.llm_daily_tokens)
        self._dialects: dict[str, Dialect] = {}
        self._clock = clock
        self._failures: dict[str, int] = {}
        self._resting_until: dict[str, float] = {}

    def is_remote(self, model: str) -> bool:
        # Ollama passes these on to its own servers.
        forwarded = model.endswith(("-cloud", ":cloud"))
        return self._settings.llm_remote or forwarded or not is_loopback(urlsplit(self._url).hostname or "")

    def ask(self, model: str, prompt: Prompt[Answered], material: BaseModel, cleared: Query | None) -> Answered:
        """A validated answer, or `LlmError`. A remote model is asked only about a claim that the gate has `cleared`."""
        if self._clock() < self._resting_until.get(model, 0.0):
            raise LlmError("it keeps failing, and is left alone for ten minutes")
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
            if isinstance(error, LlmUnreachableError):
                self._failures[model] = self._failures.get(model, 0) + 1
                if self._failures[model] >= _FAILURES_BEFORE_REST:
                    self._resting_until[model] = self._clock() + _REST_S
            raise
        self._failures[model] = 0
        self._budget.settle(reserved, (completion.usage and completion.usage.total_tokens) or reserved)
        return completion.answer(prompt.answer)

    def _complete(self, model: str, prompt: Prompt[Any], text: str, cleared: Query | None) -> Completion:
        dialect: Dialect | None = self._dialects.get(model, Dialect())
        while dialect is not None:
            reply = self._send(model, dialect.body(model, prompt, text, self._settings.llm_reply_tokens), cleared)
            if isinstance(reply, Completion):
                self._dialects[model] = dialect
                return reply
            dialect = dialect.after(reply)
        raise LlmUnreachableError(f"it answered 400; check that `llm_url` serves the model {model}")

    def _send(self, model: str, body: dict[str, Any], cleared: Query | None) -> Completion | Refusal:
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        request = requests.Request("POST", self._url, json=body, headers=headers)
        try:
            if self.is_remote(model):
                return self._session.send(self._policy, request, [cleared] if cleared else [], parse)
            reply = self._direct.exchange(_prepared(request), self._policy, self._policy.timeout_s)
            return read(reply, self._url, self._policy, parse)
        except NotSentError as error:
            raise LlmError(str(error)) from None
        except SourceError as error:
            raise LlmUnreachableError(str(error)) from None


def _prepared(request: requests.Request) -> requests.PreparedRequest:
    try:
        return request.prepare()
    except (requests.RequestException, ValueError):  # Its message would quote the key.
        raise BadQueryError("`llm_url` or `llm_key` cannot be put into a request") from None
