"""An Obsidian vault, a folder of Markdown, or one note. Files are only ever opened for reading."""

import json
import os
import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from app.domain.errors import InvalidInputError
from app.domain.imports import NOTE_PARAGRAPHS, Folder, Note
from app.importers import cells
from app.importers.front_matter import FrontMatter, split_front_matter
from app.importers.prose import Paragraph, read_prose
from app.importers.reading import Remark, Remarks, in_pieces, read_text

LARGEST_BYTES = 4 << 20
_SUFFIXES = (".md", ".markdown", ".txt")
_TEMPLATE_SETTINGS = (
    ("templates.json", "folder"),
    ("plugins/templater-obsidian/data.json", "templates_folder"),
    ("daily-notes.json", "template"),
)


class Vault:
    """`path` may lie inside a vault, whose settings and name then apply."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        inside = next((each for each in (self.path, *self.path.parents) if (each / ".obsidian").is_dir()), None)
        self._is_obsidian = inside is not None
        self._root = inside or (self.path if self.path.is_dir() else self.path.parent)
        self.remarks = Remarks()
        self.unread: list[Path] = []
        """Notes and folders that are there, but could not be read."""

    @property
    def own_name(self) -> str:
        return _composed(self.path.relative_to(self._root.parent).as_posix())

    def files(self, folder: Folder) -> list[Path]:
        """An excluded folder is never entered."""
        if self.path.is_file():
            return [self.path]

        def failed(error: OSError) -> None:
            self._fail(Path(error.filename), f"it cannot be read: {error.strerror}")

        found = []
        templates = [str(self._setting(*each) or "").strip("/") for each in _TEMPLATE_SETTINGS]
        ignored = [str(each) for each in self._setting("app.json", "userIgnoreFilters") or ()]
        for parent, folders, files in os.walk(self.path, onerror=failed):
            for name in sorted(folders + files):
                path = Path(parent, name)
                if reason := self._why_not(path, folder, templates, ignored):
                    if not name.startswith("."):
                        self.remarks.ignored.append(Remark(self._relative(path), reason))
                    if name in folders:
                        folders.remove(name)
                elif name in files:
                    found.append(path)
        return sorted(found)

    def note(self, path: Path, folder: Folder) -> Note | None:
        where = self._relative(path)
        try:
            front = split_front_matter(read_text(path, folder.encoding, LARGEST_BYTES))
            saved = datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
        except (InvalidInputError, OSError) as error:
            problem = error.problem if isinstance(error, InvalidInputError) else f"it cannot be read: {error.strerror}"
            self._fail(path, problem)
            return None
        if front.broken:
            self.remarks.warnings.append(Remark(where, "its front matter is not valid YAML; the text was read"))
        switch = (front.first("nightproof") or "").casefold()
        if switch in ("false", "no", "off") or "excalidraw-plugin" in front.properties:
            self.remarks.ignored.append(Remark(where, "it says `nightproof: false`" if switch else "it is a drawing"))
            return None
        note = self._note(path, folder, front, saved, private=switch == "private")
        if note and not note.memories:
            self.remarks.ignored.append(Remark(where, "it has no prose"))
            return None
        return note

    def note_name(self, path: Path, folder: Folder) -> str:
        within = path.relative_to(self.path).as_posix()
        return _composed(folder.name if within == "." else f"{folder.name}/{within}")

    def _note(self, path: Path, folder: Folder, front: FrontMatter, saved: datetime, *, private: bool) -> Note | None:
        name, prose, date = self.note_name(path, folder), read_prose(front.body), self._date(path, front)
        if len(prose.paragraphs) > NOTE_PARAGRAPHS // 2:
            self._fail(path, f"it has more than {NOTE_PARAGRAPHS // 2:,} paragraphs. Split it.")
            return None
        # Obsidian's Web Clipper writes `source`. A `url` without an author is only what the note is about.
        addresses = front.values("source", "url" if front.first("author") else "source")
        url = next((each for each in addresses if re.fullmatch(r"https?://\S{1,1900}", each)), None)
        tags = [
            *(tag for each in front.values("tags", "tag") for tag in re.findall(r"[^\s,#\[\]]+", each)),
            *prose.tags,
        ]
        drafts = [
            self.remarks.draft(
                f"{self._relative(path)}, line {paragraph.line}",
                text=text,
                origin="external" if url or paragraph.quoted else folder.origin,
                speaker=None if url or paragraph.quoted else folder.speaker,
                at=date or saved,
                tags=list(dict.fromkeys((*tags, *paragraph.tags)))[:100],
                source=name,
                link=self._link(path, paragraph),
                check=not private,
                metadata={"note": name, "line": paragraph.line},
            )
            for paragraph in prose.paragraphs
            for text in in_pieces(_composed(paragraph.text))
        ]
        return Note(name=name, memories=list(filter(None, drafts)), dated=date is not None, url=url)

    def _date(self, path: Path, front: FrontMatter) -> datetime | None:
        written = [each.strip("[]") for each in front.values("date", "published", "created")]
        for text in (*written, *re.findall(r"^\d{4}-\d\d-\d\d", path.name)):
            try:
                if (date := cells.moment(text)).year >= 1000:
                    return date
            except ValueError:
                self.remarks.warnings.append(Remark(self._relative(path), f"its date {text!r} was not understood"))
        return None

    def _link(self, path: Path, paragraph: Paragraph) -> str:
        if not self._is_obsidian:
            return f"{path.as_uri()}#L{paragraph.line}"
        anchor = f"#{paragraph.anchor}" if paragraph.anchor and len(paragraph.anchor) <= 100 else ""
        file = self._relative(path).removesuffix(".md") + anchor
        fields = {"vault": _composed(self._root.name), "file": file, "line": paragraph.line}
        return f"obsidian://open?{urlencode(fields, quote_via=quote)}"

    def _why_not(self, path: Path, folder: Folder, templates: list[str], ignored: list[str]) -> str | None:
        relative, within = self._relative(path), _composed(path.relative_to(self.path).as_posix())
        if path.name.startswith(".") or path.name in ("node_modules", "__MACOSX"):
            return "it is not the user's writing"
        patterns = (_composed(each).replace("\\", "/").strip("/").removeprefix("./") for each in folder.exclude)
        names = [name.casefold() for name in (within, relative, _composed(path.name))]
        if any(name == each.casefold() or fnmatchcase(name, each.casefold()) for each in patterns for name in names):
            return "it is excluded"
        if any(_is_filtered(relative + "/" * path.is_dir(), each) for each in ignored):
            return "it is among Obsidian's excluded files"
        if relative.removesuffix(".md") in templates or (path.is_dir() and path.name.casefold() == "templates"):
            return "it holds templates" if path.is_dir() else "it is a template"
        if path.is_symlink() and path.is_dir():
            return "it is a link to another folder; import that by itself"
        return None if path.is_dir() or path.suffix.lower() in _SUFFIXES else "it is not Markdown or text"

    def _setting(self, file: str, name: str) -> Any:
        with suppress(OSError, ValueError, AttributeError):
            return json.loads((self._root / ".obsidian" / file).read_bytes()).get(name)
        return None

    def _fail(self, path: Path, problem: str) -> None:
        self.unread.append(path)
        self.remarks.failed.append(Remark(self._relative(path), problem))

    def _relative(self, path: Path) -> str:
        return _composed(path.relative_to(self._root).as_posix())


def _composed(text: str) -> str:
    """macOS spells a file's name with separate accents, and other systems do not."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def _is_filtered(relative: str, pattern: str) -> bool:
    """Obsidian's filter is the start of a path, or a /regular expression/."""
    if len(pattern) > 2 and pattern[0] == pattern[-1] == "/":
        with suppress(re.error):
            return re.search(pattern[1:-1], relative, re.IGNORECASE) is not None
    return bool(pattern) and relative.casefold().startswith(pattern.casefold())
