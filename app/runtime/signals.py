"""Turns a request to stop into an exception, so that it unwinds through every step of a start."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _StopRequested(BaseException):
    pass


def _stop(*_: object) -> NoReturn:
    for number in _SIGNALS:  # A second signal must not cut the shutdown short.
        signal.signal(number, lambda *_: None)
    raise _StopRequested


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C, SIGTERM or a closed terminal leaves the block quietly. `nohup` is respected."""
    before = {number: signal.getsignal(number) for number in _SIGNALS}
    for number, handler in before.items():
        if handler is not signal.SIG_IGN:
            signal.signal(number, _stop)
    try:
        yield
    except _StopRequested:
        pass
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def wait_forever() -> NoReturn:
    while True:
        time.sleep(1)
