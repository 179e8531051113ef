"""Rate limits, daily budgets and suspension. Their state is the meter's, so machines and restarts share it."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from retrievers.context import Policy
from retrievers.errors import NotSentError
from retrievers.http.outbound import Alert, Meter, Usage
from retrievers.settings import RetrieverSettings

FAILURES_TO_SUSPEND = 3
_FIRST_SUSPENSION = timedelta(minutes=15)
_LONGEST_SUSPENSION = timedelta(hours=12)
_LONGEST_HOLD = timedelta(days=1)
_MINUTE = timedelta(seconds=62)
"""With room for a request that reaches the host later than it was booked."""


def daily_requests(policy: Policy, settings: RetrieverSettings) -> int | None:
    return settings.daily_requests.get(policy.source, policy.per_day)


def on_day(usage: Usage, now: datetime) -> Usage:
    if usage.day == now.date():
        return usage
    return usage.model_copy(update={"day": now.date(), "requests": 0, "dollars": 0.0})


def spent_budget(policy: Policy, usage: Usage, settings: RetrieverSettings) -> str | None:
    allowed = daily_requests(policy, settings)
    if allowed is not None and usage.requests >= allowed:
        return f"today's budget of {allowed} requests is spent; `daily_requests` raises it"
    if policy.dollars_each and round(usage.dollars + policy.dollars_each, 6) > settings.daily_dollars:
        return f"today's budget of ${settings.daily_dollars:.2f} is spent; `daily_dollars` raises it"
    return None


def _next_turn(policy: Policy, usage: Usage, now: datetime) -> datetime:
    turn = max(now, usage.next_request_at or now)
    allowed = max(int(policy.per_minute), 1) if policy.bursts and policy.per_minute else None
    return max(turn, usage.turns[-allowed] + _MINUTE) if allowed and len(usage.turns) >= allowed else turn


def _paced(policy: Policy, usage: Usage, turn: datetime) -> dict[str, object]:
    if not policy.per_minute:
        return {"next_request_at": turn}
    if policy.bursts:
        return {"next_request_at": turn, "turns": (*(each for each in usage.turns if each > turn - _MINUTE), turn)}
    return {"next_request_at": turn + timedelta(minutes=1 / policy.per_minute)}


def _suspension(failures: int) -> timedelta:
    doublings = min(failures - FAILURES_TO_SUSPEND, 10)
    return min(_FIRST_SUSPENSION * (1 << doublings), _LONGEST_SUSPENSION)


class Limits:
    def __init__(
        self,
        settings: RetrieverSettings,
        meter: Meter,
        alert: Alert,
        now: Callable[[], datetime] = lambda: datetime.now(UTC),
    ) -> None:
        self._settings = settings
        self._meter = meter
        self.alert = alert
        self.now = now

    def reserve(self, policy: Policy, site: str, patience_s: float, *, despite_suspension: bool = False) -> float:
        """Book one request and return how long to wait for its turn, or raise `NotSentError`."""
        now = self.now()

        def book(stored: Usage) -> Usage:
            usage = on_day(stored, now)
            binding = usage.failing_site == site and not despite_suspension
            if binding and usage.suspended_until and usage.suspended_until > now:
                raise NotSentError(f"suspended until {usage.suspended_until:%Y-%m-%d %H:%M} UTC: {usage.problem}")
            if problem := spent_budget(policy, usage, self._settings):
                raise NotSentError(problem)
            turn = _next_turn(policy, usage, now)
            if (turn - now).total_seconds() > patience_s:
                raise NotSentError(f"its rate limit allows no request before {turn:%H:%M:%S} UTC")
            booked = {"requests": usage.requests + 1, "dollars": usage.dollars + policy.dollars_each}
            return usage.model_copy(update=booked | _paced(policy, usage, turn))

        return (_next_turn(policy, self._meter.update(policy.source, book), now) - now).total_seconds()

    def refund(self, policy: Policy) -> None:
        """A request that never reached the source costs nothing of the day's budget."""

        def unbook(usage: Usage) -> Usage:
            left = {"requests": max(usage.requests - 1, 0), "dollars": max(usage.dollars - policy.dollars_each, 0.0)}
            return usage.model_copy(update=left)

        self._meter.update(policy.source, unbook)

    def hold(self, source: str, seconds: float) -> None:
        """The source asked to be left alone for this long."""
        until = self.now() + timedelta(seconds=min(seconds, _LONGEST_HOLD.total_seconds()))
        self._meter.update(
            source,
            lambda usage: usage.model_copy(update={"next_request_at": max(until, usage.next_request_at or until)}),
        )

    def succeeded(self, source: str) -> None:
        if self._meter.read(source).failures:
            healthy = {"failures": 0, "problem": None, "suspended_until": None}
            self._meter.update(source, lambda usage: usage.model_copy(update=healthy))

    def key_refused(self, source: str, problem: str) -> None:
        """It is not suspended, for a mended key must work at once."""
        noted = {"failures": 1, "problem": problem, "failing_site": None}
        self._meter.update(source, lambda usage: usage.model_copy(update=noted))
        self.alert(
            f"The source {source} refused its key",
            f"Nothing is checked against it, as {problem}. No confidence changes because of it. After a change of "
            f"settings, restart Nightproof; `nightproof sources test {source}` then tries the key.",
        )

    def failed(self, source: str, site: str, problem: str) -> None:
        now = self.now()

        def in_a_row(usage: Usage) -> int:
            return usage.failures + 1 if usage.failing_site == site else 1

        def count(usage: Usage) -> Usage:
            failures = in_a_row(usage)
            until = now + _suspension(failures) if failures >= FAILURES_TO_SUSPEND else None
            noted = {"failures": failures, "problem": problem, "failing_site": site, "suspended_until": until}
            return usage.model_copy(update=noted)

        if in_a_row(self._meter.update(source, count)) == FAILURES_TO_SUSPEND:
            self.alert(
                f"Nightproof suspended the source {source}",
                f"{FAILURES_TO_SUSPEND} requests in a row failed: {problem}. No confidence changes because of it, "
                f"and it will be tried again later. `nightproof sources test {source}` tries it now.",
            )
