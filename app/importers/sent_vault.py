"""An Obsidian vault whose notes and settings come as text. No file is opened."""

from collections.abc import Mapping
from pathlib import Path

from app.domain.imports import Folder
from app.importers.reading import Remark
from app.importers.vault import LARGEST_BYTES, Vault, composed


class SentVault(Vault):
    def __init__(self, name: str, settings: Mapping[str, str]) -> None:
        root = Path("/", name)
        self._open(root, root, is_obsidian=True, logseq=None)
        self.name, self._settings = composed(name), settings

    def takes(self, path: Path, folder: Folder, size: int) -> bool:
        for each in (*(parent for parent in reversed(path.parents) if self.path in parent.parents), path):
            if reason := self._why_not(each, folder, is_folder=each != path):
                self.remarks.ignored.append(Remark(self._relative(path), reason))
                return False
        if size > LARGEST_BYTES:
            self._fail(path, f"it is larger than {LARGEST_BYTES >> 20} MB. Split it.")
        return size <= LARGEST_BYTES

    def _settings_file(self, file: str) -> str:
        return self._settings.get(file, "{}")
