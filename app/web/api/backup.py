"""Export and restore."""

import shutil
import tempfile
from typing import Any

from apiflask import APIBlueprint
from flask import Response, request, send_file
from pydantic import ConfigDict

from app.domain.errors import NotFoundError
from app.domain.limits import EXPORT_BYTES, Label
from app.domain.model import Model
from app.store import export, namespaces, restore
from app.store.restore import Restored
from app.web.access import permit, services

blueprint = APIBlueprint("backup", __name__)
_GZIP = {"application/gzip": {"schema": {"type": "string", "format": "binary"}}}
_FILE: Any = {200: {"description": "The export.", "content": _GZIP}}


class ExportQuery(Model):
    model_config = ConfigDict(extra="forbid")

    namespace: Label | None = None
    """Unset: all of them, with the keys and the user's parameters."""


@blueprint.get("/export")
@blueprint.input(ExportQuery, location="query", arg_name="query")
@blueprint.doc(responses=_FILE)
def download(query: ExportQuery) -> Response:
    """Everything, history included, as gzipped JSON Lines."""
    permit("admin", query.namespace)
    graph, home = services().graph, services().settings.home
    if query.namespace and query.namespace not in namespaces.names(graph):
        raise NotFoundError(f"There is no namespace {query.namespace!r}.")
    file = tempfile.TemporaryFile(dir=home)  # noqa: SIM115  The response closes it.
    export.export(graph, home, file, query.namespace)
    file.seek(0)
    return send_file(file, "application/gzip", as_attachment=True, download_name="nightproof.jsonl.gz")


@blueprint.post("/restore")
@blueprint.output(Restored)
def upload() -> Restored:
    """Bring back an export, which is the request's body. Its namespaces must be empty."""
    permit("admin", None)
    request.max_content_length = EXPORT_BYTES
    home = services().settings.home
    with tempfile.TemporaryFile(dir=home) as file:
        shutil.copyfileobj(request.stream, file)
        return restore.restore(services().graph, home, file, services().remasker.run)
