"""Tickets, which sign a browser in once, so that no key has to stand in an address."""

import secrets
import threading
from datetime import datetime, timedelta

from flask import current_app

from app.domain.access import Grant
from app.domain.identity import now

LIFETIME = timedelta(minutes=10)


class Tickets:
    """Kept in memory: a restart voids them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open: dict[str, tuple[Grant, datetime]] = {}

    def issue(self, grant: Grant) -> str:
        ticket = secrets.token_urlsafe(24)
        with self._lock:
            self._open = {each: held for each, held in self._open.items() if held[1] > now()}
            self._open[ticket] = grant, now() + LIFETIME
        return ticket

    def redeem(self, ticket: str) -> Grant | None:
        with self._lock:
            held = self._open.pop(ticket, None)
        return held[0] if held and held[1] > now() else None


def tickets() -> Tickets:
    kept: Tickets = current_app.extensions.setdefault("nightproof.tickets", Tickets())
    return kept
