"""The user's documents, which serve as evidence. They are listed and forgotten as sources."""

from apiflask import APIBlueprint
from pydantic import Field

from app.domain.documents import Document
from app.domain.limits import BATCH_ITEMS
from app.domain.model import Model
from app.store import documents
from app.web.access import permit, services
from app.web.api.schemas import Scoped

blueprint = APIBlueprint("documents", __name__)


class NewDocuments(Scoped):
    documents: list[Document] = Field(max_length=BATCH_ITEMS)


class StoredDocument(Model):
    id: str


class StoredDocuments(Model):
    results: list[StoredDocument]


@blueprint.post("/documents/batch")
@blueprint.input(NewDocuments, arg_name="body")
@blueprint.output(StoredDocuments, 201)
def add_batch(body: NewDocuments) -> StoredDocuments:
    """Store documents. One with the same text, URL and title keeps its id."""
    permit("write", body.namespace)
    wired = services()
    ids = documents.add(wired.graph, body.namespace, body.documents, wired.settings.timezone, wired.masker.text)
    return StoredDocuments(results=[StoredDocument(id=id_) for id_ in ids])
