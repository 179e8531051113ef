"""Messages to the user, through Apprise."""

import logging
import threading
import time
from typing import Any

from app.domain.errors import InvalidInputError
from app.domain.identity import now
from app.privacy.secrets import mask
from app.settings import Settings
from retrievers.outbound import Ledger, Sending

_QUIET_S = 3600
log = logging.getLogger(__name__)


class Notifier:
    def __init__(self, settings: Settings, ledger: Ledger | None = None) -> None:
        self._urls = settings.notify_urls.get_secret_value().split() if settings.notify_urls else []
        self._ledger = ledger
        self._alerted: dict[str, float] = {}
        self._lock = threading.Lock()

    def send(self, title: str, body: str, namespace: str | None = None) -> dict[str, bool]:
        """By target, whether it took the message. One about a namespace is noted in its ledger, by its title."""
        delivered = {}
        for number, target in enumerate(self._targets(), start=1):
            name = f"{target.service_name} (number {number} of `notify_urls`)"  # A URL is its own password.
            entry = None
            if self._ledger and namespace:
                sent = Sending(
                    namespace=namespace, claim_ids=(), source="notify", method="POST", url=name, body=title, at=now()
                )
                entry = self._ledger.open(sent)
            delivered[name] = _deliver(target, title, mask(body))
            if self._ledger and namespace and entry:
                self._ledger.close(namespace, entry, "answered" if delivered[name] else "failed")
            if not delivered[name]:
                log.warning("%s did not take a message. `nightproof notify` tries it.", name)
        return delivered

    def alert(self, title: str, body: str) -> None:
        """Always logged, and sent at most once an hour under one title."""
        log.warning("%s: %s", title, body)
        with self._lock:
            if time.monotonic() < self._alerted.get(title, 0):
                return
            self._alerted[title] = time.monotonic() + _QUIET_S
        try:
            self.send(title, body)
        except InvalidInputError as error:
            log.warning("%s", error)

    def _targets(self) -> list[Any]:
        if not self._urls:
            return []
        from apprise import Apprise

        logging.getLogger("apprise").setLevel(logging.CRITICAL)  # It would quote the URLs.
        targets = [Apprise.instantiate(url) for url in self._urls]
        if None in targets:
            raise InvalidInputError("notify_urls", f"number {targets.index(None) + 1} is no URL that Apprise knows")
        return targets


def _deliver(target: Any, title: str, body: str) -> bool:
    from apprise import Apprise, NotifyFormat

    return bool(Apprise(target).notify(title=title, body=body, body_format=NotifyFormat.TEXT))
