"""A systemd user unit."""

import re
from pathlib import Path

from platformdirs import user_config_path

from app.private_files import write_private
from app.runtime.at_login import RETRY_S, STOP_S, Job, control
from app.runtime.errors import StartError

UNIT = "nightproof.service"
_SPECIAL = re.compile(r"""[\x00-\x1f\x7f"'\\]""")
_TEMPLATE = """\
[Unit]
Description=Nightproof

[Service]
Type=exec
ExecStart={command}
{environment}
Restart=on-failure
RestartSec={retry_s}
# `up` stops its own processes, the databases last.
KillMode=mixed
TimeoutStopSec={stop_s}

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    return '"' + _SPECIAL.sub(lambda found: f"\\x{ord(found[0]):02x}", word).replace("%", "%%") + '"'


def unit(job: Job) -> str:
    program, *arguments = job.command
    if _SPECIAL.search(program):
        raise StartError(f"systemd runs no program with a quote or backslash in its path, as {program} has. Move it.")
    return _TEMPLATE.format(
        command=" ".join(map(_quoted, [f":{program}", *arguments])),  # After a colon, `$` is no variable.
        environment="\n".join(f"Environment={_quoted(f'{name}={value}')}" for name, value in job.environment.items()),
        retry_s=RETRY_S,
        stop_s=STOP_S,
    )


class Systemd:
    @property
    def file(self) -> Path:
        return user_config_path("systemd") / "user" / UNIT

    @property
    def _link(self) -> Path:
        """What `systemctl enable` makes, which it cannot where no session is open."""
        return self.file.parent / "default.target.wants" / UNIT

    def write(self, job: Job) -> None:
        text = unit(job)
        self._link.parent.mkdir(parents=True, exist_ok=True)
        write_private(self.file, text)  # A proxy's address may hold a password.
        self._link.unlink(missing_ok=True)
        self._link.symlink_to(self.file)

    def remove(self) -> None:
        self._link.unlink(missing_ok=True)
        self.file.unlink(missing_ok=True)
        control("systemctl", "--user", "daemon-reload", check=False)

    def start(self) -> None:
        control("systemctl", "--user", "daemon-reload")
        control("systemctl", "--user", "restart", UNIT)

    def stop(self) -> None:
        control("systemctl", "--user", "stop", UNIT, check=self.is_running())

    def is_running(self) -> bool:
        return control("systemctl", "--user", "is-active", UNIT, check=False).strip() == "active"

    def log(self, job: Job) -> str:
        return f"journalctl --user -u {UNIT}"
