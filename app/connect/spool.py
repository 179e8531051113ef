"""What the hooks leave for the sender, and what the sender could not deliver yet. One private file for each thing."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.private_files import write_private


class Spool:
    def __init__(self, home: Path) -> None:
        self.folder = home / "connections" / "spool"
        self.log = home / "logs" / "hooks.log"

    def put(self, kind: str, item: dict[str, Any]) -> None:
        self.write(self.folder / f"{time.time_ns()}-{os.getpid()}.{kind}", item)

    def write(self, file: Path, item: dict[str, Any]) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_private(file, json.dumps(item))

    def files(self, kind: str) -> list[Path]:
        """Oldest first."""
        return sorted(self.folder.glob(f"[!.]*.{kind}"))

    def items(self, kind: str) -> Iterator[tuple[Path, dict[str, Any]]]:
        for file in self.files(kind):
            try:
                yield file, json.loads(file.read_bytes())
            except ValueError:
                self.set_aside(file, "it is not JSON")

    def set_aside(self, file: Path, reason: str) -> None:
        """So that it holds up no other."""
        self.note(f"{file.rename(file.with_suffix('.failed'))} was set aside: {reason}")

    def note(self, problem: str) -> None:
        """Never a conversation's words."""
        self.log.parent.mkdir(exist_ok=True)
        with self.log.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {problem}\n")
