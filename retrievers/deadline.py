"""The deadline of the tier that the current thread works for."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_END: ContextVar[float] = ContextVar("deadline", default=math.inf)


def seconds_left() -> float:
    return _END.get() - time.monotonic()


@contextmanager
def within(seconds: float) -> Iterator[None]:
    token = _END.set(min(_END.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _END.reset(token)
