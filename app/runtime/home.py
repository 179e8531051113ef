"""The files through which `up` owns a data folder: its lock, its passwords, and the addresses of its servers."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, ValidationError

from app.domain.purging import PROBLEM_FILE
from app.private_files import write_private
from app.runtime.errors import StartError
from app.runtime.leftovers import ProcessRecord

_LOCK_WAIT_S = 0.3  # `is_locked` holds the lock for an instant.


class Credentials(BaseModel):
    api_key: str = Field(repr=False)
    neo4j_password: str = Field(repr=False)


class Service(BaseModel):
    """A running service. The client reads `url` and `key` from its file."""

    home: Path
    url: str
    key: str = Field(repr=False)
    neo4j_url: str
    neo4j_browser_url: str | None
    chroma_url: str
    chroma_token: str | None = Field(default=None, repr=False)


class Home:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.logs = folder / "logs"
        self.neo4j = folder / "neo4j"
        self.chroma = folder / "chroma"
        self.credentials_file = folder / "credentials.json"
        self.service_file = folder / "service.json"
        self.consent_file = folder / "consent.json"
        self.purge_problem = folder / PROBLEM_FILE
        self.processes = ProcessRecord(folder / "processes")

    def create(self) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            problem = f"The data folder {self.folder} cannot be made: {error.strerror}."
            raise StartError(f"{problem} Set NIGHTPROOF_HOME to another.") from error

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of this lock however the process ends, so it is never stale."""
        self.create()
        lock = FileLock(self.folder / "up.lock", thread_local=False)
        try:
            lock.acquire(timeout=_LOCK_WAIT_S)
        except Timeout:
            problem = f"Nightproof is already running on {self.folder}."
            raise StartError(f"{problem} Stop it first, or set NIGHTPROOF_HOME to another folder.") from None
        try:
            self.service_file.unlink(missing_ok=True)
            yield
        finally:
            lock.release()

    def is_locked(self) -> bool:
        if not self.folder.is_dir():
            return False
        try:
            with FileLock(self.folder / "up.lock", timeout=0):
                return False
        except Timeout:
            return True

    def credentials(self) -> Credentials:
        """Made at the first call."""
        if not self.credentials_file.exists():
            made = Credentials(api_key=f"np_{secrets.token_hex(24)}", neo4j_password=secrets.token_hex(16))
            write_private(self.credentials_file, made.model_dump_json(indent=2))
        try:
            return Credentials.model_validate_json(self.credentials_file.read_bytes())
        except ValidationError:
            problem = f"{self.credentials_file} is not JSON with an api_key and a neo4j_password."
            raise StartError(f"{problem} Mend it, or restore it from a backup.") from None

    @contextmanager
    def announced(self, service: Service) -> Iterator[None]:
        write_private(self.service_file, service.model_dump_json(indent=2))
        try:
            yield
        finally:
            self.service_file.unlink(missing_ok=True)

    def service(self) -> Service | None:
        try:
            return Service.model_validate_json(self.service_file.read_bytes())
        except (OSError, ValidationError):
            return None
