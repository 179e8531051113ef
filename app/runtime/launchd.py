"""A launchd agent."""

import os
import plistlib
import time
from pathlib import Path

from app.private_files import write_private
from app.runtime.at_login import RETRY_S, STOP_S, Job, control

LABEL = "nightproof"


class Launchd:
    @property
    def file(self) -> Path:
        return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"

    def write(self, job: Job) -> None:
        agent = {
            "Label": LABEL,
            "ProgramArguments": job.command,
            "EnvironmentVariables": job.environment,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": RETRY_S,
            "ExitTimeOut": STOP_S,
            "ProcessType": "Interactive",  # Any other is throttled, and an assistant waits for its answers.
            "StandardOutPath": str(job.log),
            "StandardErrorPath": str(job.log),
        }
        for folder in (job.log.parent, self.file.parent):
            folder.mkdir(parents=True, exist_ok=True)
        write_private(self.file, plistlib.dumps(agent).decode())

    def remove(self) -> None:
        self.file.unlink(missing_ok=True)

    def start(self) -> None:
        self.stop()
        control("launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.file))

    def stop(self) -> None:
        control("launchctl", "bootout", f"gui/{os.getuid()}/{LABEL}", check=False)
        give_up_at = time.monotonic() + STOP_S
        while self._described() and time.monotonic() < give_up_at:  # `bootout` returns before the job has ended.
            time.sleep(0.5)

    def is_running(self) -> bool:
        return "state = running" in self._described()

    def log(self, job: Job) -> str:
        return str(job.log)

    def _described(self) -> str:
        return control("launchctl", "print", f"gui/{os.getuid()}/{LABEL}", check=False)
