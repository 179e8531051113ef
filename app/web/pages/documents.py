"""Adding documents, which serve as evidence."""

from dataclasses import dataclass, field
from functools import partial

from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.documents import Document
from app.domain.errors import InvalidInputError
from app.importers.documents import read_document
from app.importers.reading import Remark
from app.store import documents
from app.web.access import permit, services
from app.web.pages import scope, uploads
from app.web.pages.forms import form_of, given
from app.web.pages.jobs import Job
from app.web.pages.notices import done
from app.web.pages.work import begin
from app.wiring import Services

blueprint = Blueprint("documents", __name__)


@dataclass
class Added:
    names: dict[str, str] = field(default_factory=dict)
    """Of the files, by their sources' ids."""
    failed: list[Remark] = field(default_factory=list)


def _store(wired: Services, namespace: str, document: Document) -> str:
    return documents.add(wired.graph, namespace, [document], wired.settings.timezone, wired.masker.text)[0]


def _read(wired: Services, received: uploads.Uploads, trusted: bool, job: Job) -> Added:
    added = Added()
    with received.used_up():
        for file in job.track(received.files, "Reading the files"):
            name = wired.masker.text(file.name)[0]
            try:
                added.names[_store(wired, job.namespace, Document(**dict(read_document(file)), trusted=trusted))] = name
            except InvalidInputError as error:
                added.failed.append(Remark(name, error.problem))
    if not added.names:
        raise InvalidInputError("files", " ".join(f"{name} {problem}." for name, problem in added.failed))
    return added


@blueprint.get("/documents")
def form() -> str:
    return render_template("add_document.html")


@blueprint.post("/documents")
@form_of("pages.documents.form")
def add() -> ResponseReturnValue:
    namespace, trusted = scope.current(), "untrusted" not in request.form
    permit("write", namespace)
    if not uploads.has_files():
        if not request.form.get("text", "").strip():
            raise InvalidInputError("text", "Choose a file, or paste the document’s text here.")
        _store(services(), namespace, given(Document, request.form).model_copy(update={"trusted": trusted}))
        return done("The document is added. The next sweep uses it.", url_for("pages.sources.index", kind="document"))
    if any(request.form.get(name, "").strip() for name in ("text", "title", "url", "published")):
        raise InvalidInputError("files", "Add either files or a pasted text. A file brings its own title and date.")
    with uploads.received() as received:
        work = partial(_read, services(), received, trusted)
        return begin("documents", "Adding documents", "pages.documents.form", work)
