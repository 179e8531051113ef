"""The one way out: gate, cache, merging, limits, retries and ledger, for every source alike."""

import re
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from urllib.parse import urlsplit

import requests

from retrievers.cache import Cache
from retrievers.context import Parsed, Policy
from retrievers.contract import Query
from retrievers.deadline import seconds_left
from retrievers.errors import BadQueryError, NotSentError, QueryTimeoutError, SourceError, UnreachableError
from retrievers.limits import Limits
from retrievers.outbound import Ledger, Sending
from retrievers.reply import Reply, read
from retrievers.sending import describe, identity, prepare
from retrievers.settings import RetrieverSettings
from retrievers.transport import Transport

_LONGEST_WAIT_S = 60.0
_UNREACHABLE_FOR_S = 300.0


@dataclass(frozen=True)
class _Errand:
    policy: Policy
    request: requests.PreparedRequest
    sending: Sending

    @property
    def site(self) -> str:
        """The host without a language's subdomain, so that all Wikipedias count as one."""
        return re.sub(r"^[a-z]{2}\.", "", urlsplit(self.sending.url).netloc)


class Session:
    def __init__(
        self,
        settings: RetrieverSettings,
        cache: Cache,
        ledger: Ledger,
        limits: Limits,
        transport: Transport | None = None,
        *,
        trial: bool = False,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        """A `trial` session asks afresh and only once, even a suspended source."""
        self.sent = 0
        self._settings = settings
        self._cache = cache
        self._ledger = ledger
        self._limits = limits
        self._transport = transport or Transport(settings)
        self._trial = trial
        self._sleep = sleep
        self._lock = threading.Lock()
        self._in_flight: dict[str, Future[Reply]] = {}
        self._unreachable_until: dict[str, float] = {}
        self._stop_at: int | None = None

    def allow(self, requests_from_now: int | None) -> None:
        """Begin a sweep with this request budget, and give unreachable hosts another chance. None lifts the budget."""
        self._stop_at = None if requests_from_now is None else self.sent + requests_from_now
        self._unreachable_until.clear()

    def send(
        self,
        policy: Policy,
        request: requests.Request,
        about: Sequence[Query],
        parse: Callable[[requests.Response], Parsed],
    ) -> Parsed:
        if not self._settings.online:
            raise NotSentError("outside sources are off; `nightproof up --online` switches them on")
        prepared = prepare(request, about)
        errand = _Errand(policy, prepared, describe(policy, prepared, about, self._limits.now()))
        key, cached = identity(errand.sending), policy.cache and not self._trial
        shared: Future[Reply] = Future()
        with self._lock:
            first = self._in_flight.setdefault(key, shared)
        if first is not shared:
            reply = first.result()
            if cached:
                self._cache.put(key, reply, about)
            return read(reply, errand.sending.url, policy, parse)
        try:
            if cached and (stored := self._cache.get(key, about)):
                reply, parsed = stored, read(stored, errand.sending.url, policy, parse)
            else:
                reply, parsed = self._fetch(errand, parse)
                if cached:
                    self._cache.put(key, reply, about)
            shared.set_result(reply)
            return parsed
        except BaseException as error:
            shared.set_exception(error)
            raise
        finally:
            with self._lock:
                del self._in_flight[key]

    def _fetch(self, errand: _Errand, parse: Callable[[requests.Response], Parsed]) -> tuple[Reply, Parsed]:
        policy = errand.policy
        failure: SourceError | None = None
        for attempt in range(1 if self._trial else policy.retries + 1):
            try:
                self._await_turn(errand, self._settings.retry_wait_s * 2 ** (attempt - 1) if attempt else 0.0)
                answer = self._attempt(errand, parse)
            except NotSentError as error:
                failure = failure or error
                break
            except SourceError as error:
                failure = error
                if not error.retry:
                    break
            else:
                self._limits.succeeded(policy.source)
                return answer
        assert failure is not None
        if not policy.any_host and not isinstance(failure, BadQueryError | NotSentError | QueryTimeoutError):
            self._limits.failed(policy.source, errand.site, str(failure))
            if isinstance(failure, UnreachableError):
                self._unreachable_until[policy.source] = time.monotonic() + _UNREACHABLE_FOR_S
        raise failure

    def _await_turn(self, errand: _Errand, back_off_s: float) -> None:
        policy = errand.policy
        if time.monotonic() < self._unreachable_until.get(policy.source, 0.0):
            raise NotSentError("it does not take connections")
        if self._stop_at is not None and self.sent >= self._stop_at:
            raise NotSentError("the sweep's request budget is spent")
        if seconds_left() <= back_off_s:
            raise NotSentError("the time for its tier ran out")
        if back_off_s:
            self._sleep(back_off_s)
        patience_s = min(_LONGEST_WAIT_S, seconds_left())
        if wait_s := self._limits.reserve(policy, errand.site, patience_s, despite_suspension=self._trial):
            self._sleep(wait_s)

    def _attempt(self, errand: _Errand, parse: Callable[[requests.Response], Parsed]) -> tuple[Reply, Parsed]:
        policy, reply, outcome = errand.policy, None, "interrupted"
        timeout_s = min(policy.timeout_s, max(seconds_left(), 0.1))
        entry = self._ledger.open(errand.sending.model_copy(update={"at": self._limits.now()}))
        with self._lock:
            self.sent += 1
        try:
            reply = self._transport.exchange(errand.request, policy, timeout_s)
            parsed = read(reply, errand.sending.url, policy, parse)
            outcome = f"answered {reply.status}"
            return reply, parsed
        except SourceError as error:
            outcome = f"failed: {error}"
            wait_s = (reply and reply.retry_after_s(self._limits.now())) or error.wait_s
            if wait_s and not policy.any_host:
                self._limits.hold(policy.source, wait_s)
            if reply is None and seconds_left() <= 0:  # Our own deadline cut it short, which is not its fault.
                raise NotSentError("the time for its tier ran out") from None
            raise
        finally:
            self._ledger.close(errand.sending.namespace, entry, outcome)
