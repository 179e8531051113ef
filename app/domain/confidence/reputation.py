"""How much a source's word weighs, by domain and topic."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from pydantic import ConfigDict, Field

from app.domain.claims import Topic
from app.domain.evidence import Evidence
from app.domain.model import Model

if TYPE_CHECKING:
    from tldextract import TLDExtract

Weight = Annotated[float, Field(ge=0, le=1)]
DOCUMENT = "document:"


@cache
def _public_suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)


def _host(url: str) -> str:
    try:
        return (urlsplit(url if "//" in url else f"//{url}").hostname or "").rstrip(".")
    except ValueError:
        return ""


@lru_cache(maxsize=10_000)
def source_of(url: str) -> str:
    """The registrable domain of a URL or host name. An address stands for itself, as does a URL with no host."""
    host = _host(url)
    if not host:
        return url
    parts = _public_suffixes()(host)
    if parts.ipv4 or ":" in host:
        return host
    return parts.top_domain_under_public_suffix or ".".join(host.split(".")[-2:])


def _listed(table: Mapping[str, float], host: str) -> float | None:
    labels = host.split(".")
    names = (".".join(labels[start:]) for start in range(len(labels)))
    return next((table[name] for name in names if name in table), None)


def _site(evidence: Evidence) -> str:
    """The whole host name where the URL has one under the source, so that a subdomain can have its own weight."""
    host = _host(evidence.url or "")
    return host if host.endswith(f".{evidence.source}") else evidence.source


class TopicTable(Model):
    model_config = ConfigDict(extra="forbid")

    only_listed: bool = False
    """Besides these sources, only the user's trusted documents count."""
    sources: dict[str, Weight] = Field(default_factory=dict)


class Reputation(Model):
    model_config = ConfigDict(extra="forbid")

    unlisted: Weight
    official_sites: Weight
    """An unlisted site that is the subject's own."""
    trusted_documents: Weight
    other_documents: Weight
    """Documents of the user's that have no URL and are not marked as trusted."""
    sources: dict[str, Weight]
    topics: dict[Topic, TopicTable]

    def of_source(self, source: str, trusted: bool = False) -> float:
        """A source's weight outside any topic, before anything is learned."""
        if trusted:
            return self.trusted_documents
        if source.startswith(DOCUMENT):
            return self.other_documents
        listed = _listed(self.sources, source)
        return self.unlisted if listed is None else listed

    def weight(self, evidence: Evidence, topic: Topic, reliability: float | None = None) -> float:
        """The weight of this evidence's source. `reliability`, learned or set by the user, replaces the table's."""
        site = _site(evidence)
        is_official = evidence.retriever == "official" and _listed(self.sources, site) is None
        general = self.official_sites if is_official else self.of_source(site, evidence.trusted)
        current = general if reliability is None else reliability
        table = self.topics.get(topic)
        if table is None or evidence.trusted:
            return current
        in_topic = _listed(table.sources, site)
        if in_topic is None:
            return 0.0 if table.only_listed else current
        if reliability is None:
            return in_topic
        return min(1.0, in_topic * reliability / general) if general else reliability
