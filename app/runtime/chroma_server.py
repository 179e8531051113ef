"""The private Chroma of a data folder."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from app.runtime.ports import LOOPBACK
from app.runtime.programs import Program, answers, python

# This is what the `chroma` command calls, less its import of the whole Python client.
_RUN = "import sys, chromadb_rust_bindings; chromadb_rust_bindings.cli(sys.argv[1:])"
COUNT_ROUTE = "/api/v2/tenants/default_tenant/databases/default_database/collections_count"


@dataclass(frozen=True)
class ChromaServer:
    folder: Path
    port: int

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def program(self, logs: Path) -> Program:
        options = ["--path", str(self.folder), "--host", LOOPBACK, "--port", str(self.port)]
        return Program(
            name="Chroma",
            command=python("-c", _RUN, "chroma", "run", *options),
            log=logs / "chroma.log",
            is_ready=self._works,
            is_healthy=self._works,
            repair=self._move_aside,
        )

    def _works(self) -> bool:
        # The heartbeat still answers when the folder is damaged or gone.
        return (self.folder / "chroma.sqlite3").exists() and answers(self.url + COUNT_ROUTE, timeout_s=10)

    def _move_aside(self) -> str:
        aside = self.folder.with_name(f"{self.folder.name}.damaged")
        if self.folder.exists():
            shutil.rmtree(aside, ignore_errors=True)
            self.folder.rename(aside)
        return f"Its folder was moved to {aside}, and the vectors are rebuilt from the graph."
