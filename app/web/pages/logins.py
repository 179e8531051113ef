"""The logins that are open. They lie in the data folder, so that no export or restore brings an ended one back."""

import hmac
import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from pydantic import ValidationError

from app.domain.errors import UnavailableError
from app.domain.identity import now
from app.domain.model import Model
from app.private_files import write_private

LIFETIME = timedelta(days=30)


class _Login(Model):
    holder: str
    root_digest: str
    expires_at: datetime


@dataclass(frozen=True)
class Logins:
    """A login is opened by two secrets together: its cookie, and the root of its addresses. Neither is stored."""

    folder: Path
    secret: bytes

    def open(self, holder: str, root: str) -> str:
        """Returns what the cookie is to hold."""
        cookie = secrets.token_urlsafe(24)
        login = _Login(holder=holder, root_digest=self._digest(root), expires_at=now() + LIFETIME)
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for file in self.folder.glob("*.json"):
                if _read(file) is None:
                    file.unlink(missing_ok=True)
            write_private(self._file(cookie), login.model_dump_json())
        except OSError as error:
            raise UnavailableError(f"The login cannot be saved in the data folder: {error.strerror}.") from error
        return cookie

    def holder(self, cookie: str, root: str) -> str | None:
        login = _read(self._file(cookie))
        return login.holder if login and hmac.compare_digest(login.root_digest, self._digest(root)) else None

    def end(self, cookie: str) -> None:
        self._file(cookie).unlink(missing_ok=True)

    def _file(self, cookie: str) -> Path:
        return self.folder / f"{self._digest(cookie)}.json"

    def _digest(self, text: str) -> str:
        return hmac.new(self.secret, text.encode(), "sha256").hexdigest()


def _read(file: Path) -> _Login | None:
    with suppress(OSError, ValidationError):
        login = _Login.model_validate_json(file.read_bytes())
        if login.expires_at > now():
            return login
    return None
