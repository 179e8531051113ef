"""A record of the running processes, so that a start can stop what a killed supervisor left behind."""

import contextlib
import secrets
from pathlib import Path

import psutil

MARK = "NIGHTPROOF_PROCESS_MARK"
_GRACE_S = 20


class ProcessRecord:
    """One empty file a process, named by its id and by a mark in its environment: ids alone are reused."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.mark = secrets.token_hex(8)

    def add(self, pid: int) -> None:
        with contextlib.suppress(OSError):  # A full disk must not keep a server from starting again.
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / f"{pid}.{self.mark}").touch()

    def remove(self, pid: int) -> None:
        (self._folder / f"{pid}.{self.mark}").unlink(missing_ok=True)

    def running(self) -> list[psutil.Process]:
        found = []
        for entry in self._folder.glob("*.*"):
            pid, _, mark = entry.name.partition(".")
            with contextlib.suppress(psutil.Error, ValueError):
                process = psutil.Process(int(pid))
                if process.environ().get(MARK) == mark:
                    found.append(process)
        return found

    def stop_leftovers(self) -> int:
        leftovers = self.running()
        for process in leftovers:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
        _, stubborn = psutil.wait_procs(leftovers, _GRACE_S)
        for process in stubborn:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        psutil.wait_procs(stubborn, _GRACE_S)
        for entry in self._folder.glob("*.*"):
            entry.unlink()
        return len(leftovers)
