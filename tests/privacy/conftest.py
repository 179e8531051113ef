from datetime import UTC

import pytest

from app.domain.memories import Draft
from app.domain.parameters import Parameters
from app.extraction.utterance import Utterance
from app.memory.remember import Scribe
from app.privacy.gate import Gate
from app.store import claims
from app.store.privacy import PrivacyStore


class Notebook:
    """A namespace in the real graph, filled by the real extractor."""

    def __init__(self, graph, extractor, namespace):
        self._graph, self._extractor, self.namespace = graph, extractor, namespace
        self.store = PrivacyStore(graph)
        self.gate = Gate(self.store)
        self.claims = {}
        self.memories = []

    def write(self, *texts, misread=False, given=None, **fields):
        """`misread` labels every claim `world`, as a failing extractor would. `given` replaces the extractor."""
        scribe, drafts = Scribe(Parameters.shipped().priors, UTC), [Draft(text=text, **fields) for text in texts]
        added = self._graph.transact(lambda graph: scribe.remember(graph, self.namespace, drafts, "owner"))
        self.memories = [memory for memory, _ in added]
        said = [
            Utterance(text=each.text, at=each.at, speaker=each.speaker, origin=each.origin) for each in self.memories
        ]
        found = [given] if given else self._extractor.extract(said)
        if misread:
            found = [[claim.model_copy(update={"kind": "world"}) for claim in own] for own in found]
        self.claims |= claims.attach(self._graph, self.namespace, list(zip(self.memories, found, strict=True)))
        return self

    def decisions(self, method="clear"):
        at = self.memories[0].at
        return [getattr(self.gate, method)(self.namespace, id_, claim, at) for id_, claim in self.claims.items()]

    def leaving(self, method="clear"):
        """All the words that a remote source could be given."""
        fields = {"subject", "subject_hint", "attribute", "value_name", "entities", "keywords", "text"}
        return " ".join(
            str(each.model_dump(include=fields)) for each in self.decisions(method) if hasattr(each, "cleared")
        )


@pytest.fixture
def notebook(graph, extractor, namespace):
    return Notebook(graph, extractor, namespace)
