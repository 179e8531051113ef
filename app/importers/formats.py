"""Tells by its content what a file is, and has it read.

A JSON format is a module with `recognises` and `read`, named in the entry-point group `nightproof.importers`.
"""

import re
import zipfile
from importlib.metadata import entry_points
from itertools import chain
from pathlib import Path

from app.domain.errors import InvalidInputError
from app.domain.imports import DateOrder
from app.importers import table
from app.importers.reading import Reading, read_text, require_at_most
from app.importers.records import is_json, json_objects, unfenced

LARGEST_BYTES = 1000 << 20
GROUP = "nightproof.importers"
_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json")
_ELSEWHERE = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save the sheet as CSV in UTF-8."),
    **dict.fromkeys((".pdf", ".html", ".htm"), "`nightproof documents add` stores it as evidence."),
    ".docx": "Save it as Markdown or plain text.",
    ".gz": "If it is Nightproof's export, use `nightproof restore`.",
}


def is_notes(path: Path) -> bool:
    return not _chat_files(path) if path.is_dir() else path.suffix.lower() in (".md", ".markdown", ".txt")


def read_file(path: Path, encoding: str = "utf-8-sig", dates: DateOrder | None = None) -> Reading:
    """Anything but notes. A file that cannot be read to its end is refused whole."""
    if advice := _ELSEWHERE.get(path.suffix.lower()):
        raise InvalidInputError(str(path), f"this kind of file cannot be imported. {advice}")
    try:
        text = unfenced(_text(path, encoding))
        if not is_json(text) and text.strip() != "[]":
            return table.read(table.COLUMNS.rows(text), dates)
        records = json_objects(text)
        if (first := next(records, None)) is None:
            return Reading()
        for reader in (entry.load() for entry in entry_points(group=GROUP)):
            if reader.recognises(first[1]):
                reading: Reading = reader.read(chain([first], records))
                return reading
        rows = [(line, table.COLUMNS.named(record)) for line, record in chain([first], records)]
        if not any("text" in row for _, row in rows):
            raise ValueError("no record has a `text`, and it is no export of ChatGPT, mem0 or the MCP memory server.")
        return table.read(rows, dates)
    except (ValueError, zipfile.BadZipFile) as error:
        raise InvalidInputError(str(path), str(error)) from error


def _chat_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.json") if _CONVERSATIONS.fullmatch(path.name))


def _text(path: Path, encoding: str) -> str:
    """ChatGPT's export is a zip file, in which a long history is spread over several files."""
    if path.is_dir():
        return "\n".join(read_text(each, encoding, LARGEST_BYTES) for each in _chat_files(path))
    if path.suffix.lower() != ".zip":
        return read_text(path, encoding, LARGEST_BYTES)
    with zipfile.ZipFile(path) as archive:
        members = [each for each in archive.infolist() if _CONVERSATIONS.fullmatch(Path(each.filename).name)]
        if not members:
            raise ValueError("it holds no conversations.json. Unpack it, and import what is inside.")
        require_at_most(str(path), sum(member.file_size for member in members), LARGEST_BYTES)
        return "\n".join(archive.read(member).decode(encoding) for member in members)
