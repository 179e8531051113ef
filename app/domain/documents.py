"""A user's document, whose passages serve as evidence."""

from pydantic import ConfigDict

from app.domain.limits import Address, DocumentText, Moment
from app.domain.model import Model


class Document(Model):
    model_config = ConfigDict(extra="forbid")

    text: DocumentText
    url: Address | None = None
    title: Address | None = None
    published: Moment | None = None
    trusted: bool = True
    """False: weigh it by its URL, like any page."""
