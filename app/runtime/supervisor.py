"""Starts processes, keeps them running, and stops them in order."""

import logging
import signal
import threading
import time
from dataclasses import dataclass
from typing import Self

from app.runtime.child import Child
from app.runtime.errors import StartError
from app.runtime.leftovers import ProcessRecord
from app.runtime.programs import Program

log = logging.getLogger(__name__)
_POLL_S = 0.1
# Ended from outside, as by the kernel when memory runs out: that says nothing about the process's data.
_KILLED = {-signal.SIGTERM, -getattr(signal, "SIGKILL", signal.SIGTERM)}


@dataclass(frozen=True)
class Patience:
    first_delay_s: float = 0.5
    longest_delay_s: float = 30
    steady_after_s: float = 600
    """A process that ran this long starts with a clean record."""
    crashes_before_repair: int = 3
    health_every_s: float = 10
    failed_checks_before_restart: int = 3
    shortest_rest_s: float = 1
    """A process that leaves sooner than this has not been idle: it has failed."""


class _Keeper(threading.Thread):
    """Keeps one program running."""

    def __init__(self, program: Program, record: ProcessRecord, patience: Patience) -> None:
        super().__init__(name=program.name, daemon=True)
        self.program, self._record, self._patience = program, record, patience
        self.child = Child(program, record)
        self.stopping = threading.Event()
        self._failures = self._crashes = 0
        self._starting = False

    def await_ready(self) -> None:
        deadline = time.monotonic() + self.program.start_timeout_s
        repaired = False
        while not self.program.is_ready():
            if (status := self.child.exit_status(_POLL_S)) is not None:
                if repaired or not self.program.repair:
                    raise StartError(f"{self.program.name} did not start: {self.child.last_words()}")
                repaired = self._repair_if_due(status) or status in _KILLED
                self.child = Child(self.program, self._record)
            if time.monotonic() > deadline:
                waited = f"did not answer within {self.program.start_timeout_s:.0f} s"
                raise StartError(f"{self.program.name} {waited}: {self.child.last_words()}")

    def run(self) -> None:
        while not self.stopping.is_set():
            started = time.monotonic()
            status = self._watch()
            if status is None or self.stopping.wait(self._delay_after(status, time.monotonic() - started)):
                return
            try:
                self.child, self._starting = Child(self.program, self._record), True
            except OSError as error:
                log.warning("%s could not be started again: %s", self.program.name, error)

    def _watch(self) -> int | None:
        """The exit status, or nothing once the supervisor is stopping."""
        next_check, failed_checks = time.monotonic() + self._patience.health_every_s, 0
        ready_by = time.monotonic() + self.program.start_timeout_s
        while not self.stopping.wait(_POLL_S):
            if (status := self.child.exit_status()) is not None:
                return status
            if self.program.is_healthy and time.monotonic() > next_check:
                self._starting = self._starting and time.monotonic() < ready_by and not self.program.is_ready()
                failed_checks = 0 if self._starting or self.program.is_healthy() else failed_checks + 1
                next_check = time.monotonic() + self._patience.health_every_s
                if failed_checks >= self._patience.failed_checks_before_restart:
                    log.warning("%s no longer works, and is being stopped.", self.program.name)
                    self.child.stop()
                    return 1
        return None

    def _delay_after(self, status: int, lived_s: float) -> float:
        rested = self.program.rests and status == 0 and lived_s >= self._patience.shortest_rest_s
        if rested or lived_s >= self._patience.steady_after_s:
            self._failures = self._crashes = 0
        if rested:
            return 0
        delay: float = min(self._patience.first_delay_s * 2 ** min(self._failures, 20), self._patience.longest_delay_s)
        self._failures += 1
        cause = "it was killed" if status in _KILLED else self.child.last_words()
        log.warning("%s stopped with status %d, and starts again in %g s: %s", self.program.name, status, delay, cause)
        self._repair_if_due(status)
        return delay

    def _repair_if_due(self, status: int) -> bool:
        self._crashes += status != 0 and status not in _KILLED
        if not self.program.repair or self._crashes < self._patience.crashes_before_repair:
            return False
        self._crashes = 0
        try:
            log.warning("%s keeps crashing. %s", self.program.name, self.program.repair())
        except OSError as error:
            log.warning("%s keeps crashing, and could not be repaired: %s", self.program.name, error)
        return True


class Supervisor:
    def __init__(self, record: ProcessRecord, patience: Patience | None = None) -> None:
        self._record = record
        self._patience = patience or Patience()
        self._groups: list[list[_Keeper]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, *programs: Program) -> None:
        """Start the programs side by side and wait until all are ready. They are stopped before earlier ones."""
        group: list[_Keeper] = []
        self._groups.append(group)
        for program in programs:
            if program.prepare:
                program.prepare()
            group.append(_Keeper(program, self._record, self._patience))
        for keeper in group:
            keeper.await_ready()
            keeper.start()

    def pids(self) -> dict[str, int]:
        return {keeper.program.name: keeper.child.pid for group in self._groups for keeper in group}

    def stop(self) -> None:
        for group in self._groups:
            for keeper in group:
                keeper.stopping.set()
        while self._groups:
            group = self._groups.pop()
            for keeper in group:
                if keeper.is_alive():
                    keeper.join()
                keeper.child.ask_to_stop()
            for keeper in group:
                keeper.child.await_stop()
