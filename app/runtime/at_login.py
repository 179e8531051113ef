"""What the system is asked to start at login."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from app.runtime.errors import StartError
from app.runtime.programs import python

_CARRIED = frozenset(
    {"PATH", "JAVA_HOME", "NIGHTPROOF_CACHE", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE", "HF_ENDPOINT"}
    | {"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"}
)
"""They say where things are. A setting belongs in the settings file, where a later change takes effect."""
_OF_THE_COMMAND = ("NIGHTPROOF_HOME", "NIGHTPROOF_URL", "NIGHTPROOF_NAMESPACE", "NIGHTPROOF_DEBUG")
RETRY_S = 30
STOP_S = 120


@dataclass(frozen=True)
class Job:
    command: list[str]
    environment: dict[str, str]
    log: Path


class Starter(Protocol):
    @property
    def file(self) -> Path: ...

    def write(self, job: Job) -> None: ...

    def remove(self) -> None: ...

    def start(self) -> None:
        """Again, if it is running."""

    def stop(self) -> None: ...

    def is_running(self) -> bool: ...

    def log(self, job: Job) -> str:
        """Where to read what it printed."""


def job_for(home: Path) -> Job:
    carried = {name: value for name, value in sorted(os.environ.items()) if name.upper() in _CARRIED and value}
    return Job(python("-m", "app.cli.main", "up"), carried | {"NIGHTPROOF_HOME": str(home)}, home / "logs" / "up.log")


def settings_left_behind() -> list[str]:
    ours = (name for name, value in os.environ.items() if name.startswith("NIGHTPROOF_") and value)
    return sorted(name for name in ours if name not in (*_CARRIED, *_OF_THE_COMMAND))


def control(*command: str, check: bool = True) -> str:
    try:
        reply = subprocess.run(command, capture_output=True, text=True, timeout=STOP_S + 30)
    except subprocess.TimeoutExpired:
        raise StartError(f"`{' '.join(command)}` did not finish.") from None
    if check and reply.returncode:
        raise StartError(f"`{' '.join(command)}` failed: {reply.stderr.strip().rstrip('.')}.")
    return reply.stdout
