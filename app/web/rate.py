"""How often an issued key may call."""

import math
import threading
import time
from collections.abc import Callable


class RateLimit:
    """A bucket for each key, which holds a minute's requests and refills evenly."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._lock = threading.Lock()
        self._full_at: dict[str, float] = {}

    def wait_s(self, key_name: str) -> int:
        """0 lets the request in, and counts it."""
        with self._lock:
            now = self._clock()
            full_at = max(self._full_at.get(key_name, now), now) + 60 / self.per_minute
            if (over := round(full_at - now - 60, 6)) > 0:
                return math.ceil(over)
            self._full_at[key_name] = full_at
            return 0
