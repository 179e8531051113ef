"""The private Chroma of a data folder."""

import secrets
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from app.runtime.ports import LOOPBACK
from app.runtime.programs import Program, answers, python

DATABASE_ROUTE = "/api/v2/tenants/default_tenant/databases/default_database"
TOKEN_VARIABLE = "NIGHTPROOF_CHROMA_TOKEN"


def chroma_answers(url: str, token: str | None, timeout_s: float = 5) -> bool:
    """A real query: a heartbeat still answers when the folder is damaged."""
    return answers(f"{url.rstrip('/')}{DATABASE_ROUTE}/collections_count", timeout_s, token)


@dataclass(frozen=True)
class ChromaServer:
    folder: Path
    port: int
    token: str = field(default_factory=secrets.token_urlsafe, repr=False)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def program(self, logs: Path) -> Program:
        return Program(
            name="Chroma",
            command=python("-m", "app.runtime.chroma_host", str(self.folder), str(self.port)),
            environment={TOKEN_VARIABLE: self.token},
            log=logs / "chroma.log",
            is_ready=self._works,
            is_healthy=self._works,
            repair=self._move_aside,
        )

    def _works(self) -> bool:
        return (self.folder / "chroma.sqlite3").exists() and chroma_answers(self.url, self.token, timeout_s=10)

    def _move_aside(self) -> str:
        aside = self.folder.with_name(f"{self.folder.name}.damaged")
        if self.folder.exists():
            shutil.rmtree(aside, ignore_errors=True)
            self.folder.rename(aside)
        return f"Its folder was moved to {aside}, and the vectors are rebuilt from the graph."
