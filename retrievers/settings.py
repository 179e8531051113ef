"""The settings that retrievers read. They are part of the product's settings, under the same names."""

from pydantic import BaseModel, ConfigDict


class RetrieverSettings(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)

    online: bool = False
    """Lets retrievers send requests."""
    sources: str | None = None
    """The only retrievers to use, comma-separated. Unset: all that are configured."""
    contact: str | None = None
    """Your e-mail address or URL, sent in the User-Agent as Wikimedia asks."""
    wikidata_url: str | None = None
    """A SPARQL endpoint with Wikidata's RDF model. Unset: the public one."""
    searxng_url: str | None = None
    """The base URL of a SearXNG instance that answers in JSON."""

    def uses(self, source: str) -> bool:
        return self.sources is None or source in (name.strip() for name in self.sources.split(","))
