"""Purges by itself: stops the service in a quiet window, has the store copied, and starts the service again."""

import logging
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Self

from app.domain.purging import Purge
from app.private_files import write_private
from app.runtime.child import Child
from app.runtime.errors import StartError
from app.runtime.home import Home
from app.runtime.programs import Program, fetch, python
from app.runtime.purge import adopt_copy, finish_purge
from app.runtime.stand_in import standing_in
from app.runtime.supervisor import Supervisor
from app.settings import Settings

log = logging.getLogger(__name__)
_ASK_EVERY_S = 60
_RETRY_S = 30
_POLL_S = 0.2


class Purger(threading.Thread):
    """Runs for the length of its block. The caller holds the data folder's lock."""

    def __init__(
        self, settings: Settings, supervisor: Supervisor, databases: Sequence[Program], programs: Sequence[Program]
    ) -> None:
        super().__init__(name="purger", daemon=True)
        self._settings, self._home, self._supervisor = settings, Home(settings.home), supervisor
        self._databases, self._programs = databases, programs
        self._stopping = threading.Event()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self.join()

    def run(self) -> None:
        quiet_s = 60 * self._settings.purge_quiet_minutes
        while quiet_s and not self._stopping.wait(min(quiet_s, _ASK_EVERY_S)):
            if self._is_due():
                self._purge()

    def _is_due(self) -> bool:
        assert self._settings.api_key
        reply = fetch(f"{self._settings.url}/v1/purge", 30, self._settings.api_key.get_secret_value())
        return reply is not None and reply.ok and Purge.model_validate_json(reply.content).due

    def _purge(self) -> None:
        log.warning("Nothing is going on, so forgotten text is now purged from the files. Any use interrupts that.")
        self._supervisor.stop()
        with ExitStack() as stand_in:
            try:
                self._copy(stand_in.enter_context(standing_in(self._settings.host, self._settings.port)))
            except (StartError, OSError) as error:
                log.warning("The purge failed, and is tried again in some hours: %s", error)
                with suppress(OSError):
                    finish_purge(self._home)  # The copy may be what has filled the disk.
                    write_private(self._home.purge_problem, str(error))
            self._resume(stand_in)

    def _copy(self, wanted: threading.Event) -> None:
        """In a process of its own, which can be ended at any point. Only this one puts the copy in place."""
        command = python("-m", "app.runtime.purge", str(self._home.folder))
        copying = Child(
            Program("The purge", command, self._home.logs / "purge.log", lambda: True), self._home.processes
        )
        try:
            while (status := copying.exit_status(_POLL_S)) is None:
                if wanted.is_set() or self._stopping.is_set():
                    log.warning("The purge was interrupted, and waits for the next quiet window.")
                    return
        finally:
            copying.stop()
            self._home.processes.stop_leftovers()
        if status:
            raise StartError("it was killed" if status < 0 else copying.last_words())
        adopt_copy(self._home)
        log.warning("The forgotten text is purged. The vectors are rebuilt from the graph.")

    def _resume(self, stand_in: ExitStack) -> None:
        while not self._stopping.is_set():
            try:
                finish_purge(self._home)  # Nothing may be written to a store that is about to be replaced.
                self._supervisor.start(*self._databases)
                stand_in.close()
                self._supervisor.start(*self._programs)
                return
            except (StartError, OSError) as error:
                log.warning("The service did not start after the purge, and is tried again: %s", error)
                self._supervisor.stop()
                self._stopping.wait(_RETRY_S)
