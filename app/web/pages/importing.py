"""Importing uploaded files and, for the owner, a folder on the service's machine."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from apiflask import HTTPError
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.access import OWNER
from app.domain.errors import ConflictError, InvalidInputError
from app.domain.imports import Folder
from app.domain.limits import Address
from app.domain.model import Model
from app.importers.formats import is_notes
from app.importers.sending import Outcome, Sender
from app.store import imports
from app.web.access import caller, permit, services
from app.web.pages import scope, uploads
from app.web.pages.forms import checked, form_of, given
from app.web.pages.import_runs import Options, as_shown, import_path, import_uploads
from app.web.pages.inner_client import InnerClient
from app.web.pages.jobs import Job
from app.web.pages.notices import done
from app.web.pages.work import begin

blueprint = Blueprint("importing", __name__)
_PAGE = "pages.importing.form"


class Place(Model):
    path: Address
    name: Address | None = None


def _options() -> Options:
    options = given(Options, request.form)
    try:
        "".encode(options.encoding or "utf-8")
    except (LookupError, ValueError):
        raise InvalidInputError(
            "encoding", "No encoding has this name. Try cp1252 or gb18030, or leave it empty."
        ) from None
    return options


def _begin(field: str, work: Callable[[Sender, Job], Outcome]) -> ResponseReturnValue:
    """Where nothing could be read, the form's `field` is at fault."""
    sender, mask = Sender(InnerClient.of_visitor(), again="again" in request.form), services().masker.text

    def run(job: Job) -> Outcome:
        try:
            outcome = work(sender, job)
        except InvalidInputError as error:
            raise InvalidInputError(field, mask(error.problem)[0]) from None
        return as_shown(outcome, field, mask)

    return begin("import", "Importing", _PAGE, run)


def _require_owner() -> None:
    permit("admin", None)
    if caller() is not OWNER:
        raise HTTPError(403, "Only the owner can have folders on this machine read. Upload the files instead.")


def _known_folder() -> Folder:
    """Any key that writes can store another path under a name, so it must be the one that the owner saw."""
    known = imports.folders(services().graph, scope.current()).get(request.form.get("name", ""))
    if known is None or known.path != request.form.get("path"):
        raise ConflictError("This folder is not where the page said. Look at the list again.")
    return known


def _readable(typed: str) -> Path:
    """Finder and Explorer put quotes around a path that is copied."""
    path = Path(os.path.expanduser(typed.strip().strip("\"'")))  # noqa: PTH111
    if not path.is_absolute():
        raise InvalidInputError("path", "Give the whole path, starting with / or ~.")
    if not os.path.isdir(path):  # noqa: PTH112
        raise InvalidInputError("path", "There is no such folder on the machine that runs Nightproof.")
    if not os.access(path, os.R_OK | os.X_OK):
        raise InvalidInputError("path", "Nightproof is not allowed to read this folder.")
    return path


@blueprint.get("/import")
def form() -> str:
    is_owner = caller() is OWNER
    folders = imports.folders(services().graph, scope.current()) if is_owner else {}
    listed = [each for each in folders.values() if not os.path.isfile(each.path)]  # noqa: PTH113
    return render_template("add_import.html", is_owner=is_owner, folders=listed)


@blueprint.post("/import/files")
@form_of(_PAGE)
def files() -> ResponseReturnValue:
    permit("write", scope.current())
    options = _options()
    with uploads.received() as received:
        return _begin("files", lambda sender, job: import_uploads(sender, received, options, job))


@blueprint.post("/import/folder")
@form_of(_PAGE)
def folder() -> ResponseReturnValue:
    _require_owner()
    place, options = given(Place, request.form), _options()
    path, watch, fix = _readable(place.path), "watch" in request.form, "fix" in request.form
    exclude = [line.strip() for line in request.form.get("exclude", "").splitlines() if line.strip()]
    checked(Folder, {"name": place.path, "path": place.path, "exclude": exclude})
    of_notes: dict[str, Any] = {"name": place.name, "prune": "prune" in request.form, "watch": watch, "fix": fix}
    of_notes |= {"exclude": exclude} if exclude else {}

    def work(sender: Sender, job: Job) -> Outcome:
        if (watch or fix or exclude) and not is_notes(path):
            raise InvalidInputError("path", "This is an export. Only notes can be watched, mended or read in part.")
        return import_path(replace(sender, track=job.track), path, options, **of_notes)

    return _begin("path", work)


@blueprint.post("/import/again")
@form_of(_PAGE)
def again() -> ResponseReturnValue:
    """With the options of its last import."""
    _require_owner()
    known = _known_folder()
    path = _readable(known.path)
    return _begin("path", lambda sender, job: replace(sender, track=job.track).notes(path, name=known.name))


@blueprint.post("/import/watch")
def watching() -> ResponseReturnValue:
    _require_owner()
    watch = request.form.get("watch") == "on"
    imports.save_folder(services().graph, scope.current(), _known_folder().model_copy(update={"watch": watch}))
    return done("It is read again before each sweep." if watch else "It is no longer watched.", url_for(".form"))


@blueprint.post("/import/fix")
def fixing() -> ResponseReturnValue:
    _require_owner()
    fix = request.form.get("fix") == "on"
    imports.save_folder(services().graph, scope.current(), _known_folder().model_copy(update={"fix": fix}))
    return done(
        "Accepting a correction now mends its note." if fix else "No note is changed unasked.", url_for(".form")
    )
