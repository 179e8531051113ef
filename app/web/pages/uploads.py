"""Uploaded files. They lie in the data folder until their job has read them."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from flask import Blueprint, request

from app.domain.access import OWNER
from app.domain.errors import InvalidInputError
from app.domain.limits import BODY_BYTES, EXPORT_BYTES
from app.web.access import services
from app.web.pages.signing_in import signed_in

_FOLDER = "uploads"
_LARGE_FORMS = ("pages.importing.files", "pages.documents.add")
_NAME_BYTES = 200


@dataclass(frozen=True)
class Uploads:
    folder: Path
    files: list[Path]

    @contextmanager
    def used_up(self) -> Iterator[None]:
        try:
            yield
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)


def _name(given: str) -> str:
    """A note's name says what it is about, so it is kept in any script. Only its folders go."""
    name = re.sub(r"[\x00-\x1f]", "", re.split(r"[/\\]", given)[-1])
    if not name.strip(". ") or len(name.encode()) > _NAME_BYTES:
        raise InvalidInputError("files", "The name of one file is empty or too long. Rename it.")
    return name


def has_files() -> bool:
    return any(file.filename for file in request.files.getlist("files"))


@contextmanager
def received() -> Iterator[Uploads]:
    """The block hands them to a job. If it fails, they are deleted."""
    chosen = {_name(file.filename): file for file in request.files.getlist("files") if file.filename}
    if not chosen:
        raise InvalidInputError("files", "Choose at least one file.")
    if len(chosen) < len(request.files.getlist("files")):
        raise InvalidInputError("files", "Two of these files have the same name. Rename one.")
    parent = services().settings.home / _FOLDER
    parent.mkdir(mode=0o700, exist_ok=True)
    root = Path(tempfile.mkdtemp(dir=parent))
    try:
        (folder := root / "Uploads").mkdir()
        for name, file in chosen.items():
            file.save(folder / name)
        yield Uploads(root, [folder / name for name in chosen])
    except BaseException as error:
        shutil.rmtree(root, ignore_errors=True)
        if isinstance(error, OSError):
            raise InvalidInputError("files", f"The files could not be saved: {error.strerror}.") from error
        raise


def _allow_large_forms() -> None:
    """Before anything reads the form, and not for a stranger."""
    if request.endpoint in _LARGE_FORMS and (grant := signed_in()):
        request.max_form_memory_size = BODY_BYTES
        request.max_content_length = EXPORT_BYTES if grant is OWNER else BODY_BYTES


def register(pages: Blueprint) -> None:
    pages.before_request(_allow_large_forms)
    pages.record_once(
        lambda state: shutil.rmtree(state.app.extensions["nightproof"].settings.home / _FOLDER, ignore_errors=True)
    )
