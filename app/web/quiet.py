"""How long nobody has used the API or the pages."""

import threading
import time

from flask import Flask, current_app, g, request

from app.domain.purging import WATCHING_PATHS


class Quiet:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._open = 0
        self._since = time.monotonic()

    def seconds(self) -> float:
        with self._lock:
            return 0 if self._open else time.monotonic() - self._since

    def begin(self) -> None:
        if request.path not in WATCHING_PATHS:
            g.breaks_quiet = True
            self._count(1)

    def end(self, _: BaseException | None) -> None:
        if g.pop("breaks_quiet", False):
            self._count(-1)

    def _count(self, requests: int) -> None:
        with self._lock:
            self._open += requests
            self._since = time.monotonic()


def register(app: Flask) -> None:
    app.extensions["quiet"] = kept = Quiet()
    app.before_request(kept.begin)
    app.teardown_request(kept.end)


def quiet() -> Quiet:
    kept: Quiet = current_app.extensions["quiet"]
    return kept
