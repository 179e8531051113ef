"""What the supervisor has to know of a process."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import requests

NO_TELEMETRY = {"ANONYMIZED_TELEMETRY": "False", "HF_HUB_DISABLE_TELEMETRY": "1", "DO_NOT_TRACK": "1"}
QUIET = NO_TELEMETRY | {"HF_HUB_DISABLE_PROGRESS_BARS": "1"}


@dataclass(frozen=True)
class Program:
    name: str
    command: Sequence[str]
    log: Path
    """Receives what the process prints."""
    is_ready: Callable[[], bool]
    environment: Mapping[str, str] = field(default_factory=dict)
    prepare: Callable[[], None] | None = None
    """Called before the supervisor starts it, though not before a restart."""
    own_log: Path | None = None
    """Where the process explains a failure, if it does not print it."""
    is_healthy: Callable[[], bool] | None = None
    """A process that fails this several times running is started again."""
    repair: Callable[[], str] | None = None
    """Called when the process keeps crashing. It returns what it did."""
    rests: bool = False
    """Whether the process exits with status 0 to give its memory back, and expects to be started again."""
    low_priority: bool = False
    start_timeout_s: float = 180
    stop_timeout_s: float = 20


def python(*arguments: str) -> list[str]:
    # -P: a folder called `app` where the user happens to stand must not shadow ours.
    return [sys.executable, "-P", *arguments]


def fetch(url: str, timeout_s: float, token: str | None = None) -> requests.Response | None:
    with requests.Session() as session:
        session.trust_env = False  # A proxy cannot reach this machine's loopback.
        try:
            return session.get(url, timeout=timeout_s, headers={"Authorization": f"Bearer {token}"} if token else {})
        except requests.RequestException:
            return None


def answers(url: str, timeout_s: float = 5, token: str | None = None) -> bool:
    reply = fetch(url, timeout_s, token)
    return reply is not None and reply.ok
