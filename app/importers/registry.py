"""The importers that are installed, built-in and third-party alike. One that is broken costs no other."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from pathlib import PurePosixPath

from app.importers.contract import File, Importer
from app.importers.reading import Reading, Remark

GROUP = "nightproof.importers"
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Installed:
    entry: EntryPoint
    importer: Importer
    patterns: tuple[str, ...]
    loose: bool

    def wants(self, name: str) -> bool:
        return any(PurePosixPath(name.lower()).match(pattern) for pattern in self.patterns)

    def read(self, file: File) -> Reading:
        try:
            reading = self.importer.read(file)
            if not isinstance(reading, Reading):
                raise TypeError("`read` must return a Reading")
        except ValueError:
            raise
        except Exception as error:
            raise ValueError(f"the importer {self.entry.name} {_fault(self.entry, 'failed on it', error)}") from error
        return reading


class Registry:
    def __init__(self) -> None:
        self.installed: list[Installed] = []
        self._broken: dict[str, str] = {}
        for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
            try:
                self.installed.append(_load(entry))
            except Exception as error:
                self._broken[entry.name] = _fault(entry, "could not be loaded", error)

    @property
    def warnings(self) -> list[Remark]:
        return [Remark(f"the importer {name}", f"it {fault}") for name, fault in self._broken.items()]

    def wanting(self, name: str) -> list[Installed]:
        return [each for each in self.installed if each.wants(name)]

    def recognising(self, file: File, among: Iterable[Installed]) -> Installed | None:
        for each in among:
            try:
                if each.importer.recognises(file):
                    return each
            except Exception as error:
                self._broken[each.entry.name] = _fault(each.entry, f"failed on {file.name}", error)
        return None


def _load(entry: EntryPoint) -> Installed:
    module = entry.load()
    if not isinstance(module, Importer):
        raise TypeError("it needs the functions `recognises` and `read`")
    patterns = getattr(module, "FILES", ())
    if isinstance(patterns, str):
        raise TypeError("`FILES` must be a tuple of patterns")
    return Installed(entry, module, tuple(each.lower() for each in patterns), getattr(module, "LOOSE", False))


def _fault(entry: EntryPoint, what: str, error: Exception) -> str:
    log.debug("The importer %s %s", entry.name, what, exc_info=error)
    package = entry.dist.name if entry.dist else entry.module
    return f"{what} ({type(error).__name__}: {error}). Update or reinstall the package {package}."
