"""Where the lists of public names come from, and where their indexes are kept."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import requests
from filelock import FileLock

from app.domain.errors import UnavailableError
from app.domain.identity import digest
from app.inference.downloads import cache_folder
from app.privacy.name_index import NameIndex, build_index
from app.settings import Settings

_WIKIPEDIA = "https://dumps.wikimedia.org/{wiki}/latest/{wiki}-latest-all-titles-in-ns0.gz"
_FOLDER = "public_names"
_AGAIN = "The next sweep tries again."
_TIMEOUT_S = 30
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Download:
    """Fetched once, and shared by all data folders."""

    source: str
    contact: str | None = None

    @property
    def index(self) -> Path:
        return cache_folder() / _FOLDER / f"{digest(self.source)}.npy"

    def build(self) -> None:
        agent = {"User-Agent": f"Nightproof ({self.contact})" if self.contact else "Nightproof"}
        titles = self.index.with_suffix(".gz")
        try:
            reply = requests.get(self.source, headers=agent, stream=True, timeout=_TIMEOUT_S)
            with reply, titles.open("wb") as file:
                reply.raise_for_status()
                file.writelines(reply.iter_content(_CHUNK))
            build_index(titles, self.index)
        finally:
            titles.unlink(missing_ok=True)


@dataclass(frozen=True)
class File:
    """Indexed again when it changes."""

    source: Path
    home: Path

    @property
    def index(self) -> Path:
        stat = self.source.stat() if self.source.is_file() else None
        return self.home / _FOLDER / f"{digest(self.source, stat and (stat.st_size, stat.st_mtime_ns))}.npy"

    def build(self) -> None:
        for earlier in self.index.parent.glob("*.npy"):
            earlier.unlink()
        build_index(self.source, self.index)


NameList = Download | File


def name_lists(settings: Settings) -> list[NameList]:
    given = settings.public_names
    if given is None:
        return [Download(_WIKIPEDIA.format(wiki=wiki), settings.contact) for wiki in ("enwiki", "zhwiki")]
    if given.startswith(("http://", "https://")):
        return [Download(given, settings.contact)]
    return [] if given == "off" else [File(Path(given).expanduser().absolute(), settings.home)]


def open_index(names: NameList) -> NameIndex:
    """It is built where it is missing, which for a `Download` needs the user's consent to outside sources."""
    try:
        names.index.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(names.index.with_suffix(".lock")):
            if not names.index.exists():
                names.build()
    except requests.RequestException as error:
        why = type(error).__name__ if error.response is None else f"HTTP {error.response.status_code}"
        raise UnavailableError(f"A list of public names could not be downloaded ({why}). {_AGAIN}") from None
    except (OSError, EOFError, zlib.error) as error:
        why = getattr(error, "strerror", None) or "it is not a whole gzip file with names in it"
        raise UnavailableError(f"A list of public names cannot be read ({why}). Check `public_names`.") from None
    try:
        return NameIndex(names.index)
    except (ValueError, EOFError):
        names.index.unlink()
        raise UnavailableError(f"The index of a list of public names was damaged. {_AGAIN}") from None
