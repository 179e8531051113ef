from pathlib import Path

import pytest

from app.domain.memories import Draft
from app.domain.records import Holding, claim_id
from app.extraction.utterance import Utterance
from app.privacy.gate import Gate
from app.privacy.name_lists import File
from app.privacy.public_names import PublicNames
from app.privacy.reading import PrivacyReader
from app.store import claims
from app.store.privacy import PrivacyStore
from retrievers.contract import Query
from retrievers.wikidata.snapshot import Snapshot
from tests.name_list import name_list


class Notebook:
    """A namespace in the real graph, filled by the real extractor."""

    def __init__(self, product, folder):
        self._product, self._folder, self.namespace = product, folder, product.namespace
        self._graph, self._extractor = product.graph, product.services.extractor
        self.store = PrivacyStore(product.graph)
        self.knows()
        self.claims = {}
        self.memories = []

    def knows(self, *names):
        """These are then the list of public names. There is no snapshot."""
        lists = [File(Path(name_list(self._folder, *names)), self._folder)] if names else []
        read = PrivacyReader(self._product.services.privacy_nli)
        self.gate = Gate(self.store, PublicNames(lists, Snapshot(self._folder)), read, self._product.services.labels)
        return self

    def write(self, *texts, misread=False, given=None, **fields):
        """`misread` labels every claim `world`, as a failing extractor would. `given` replaces the extractor."""
        writer, drafts = self._product.services.writer, [Draft(text=text, **fields) for text in texts]
        added = self._graph.transact(lambda graph: writer.remember(graph, self.namespace, drafts, "owner"))
        self.memories = [memory for memory, _ in added]
        said = [
            Utterance(text=each.text, at=each.at, speaker=each.speaker, origin=each.origin, context=each.context)
            for each in self.memories
        ]
        found = [given] if given else self._extractor.extract(said)
        if misread:
            found = [[claim.model_copy(update={"kind": "world"}) for claim in own] for own in found]
        held = [
            (memory, [Holding(id=claim_id(claim, memory), claim=claim, said=claim_id(claim, memory)) for claim in own])
            for memory, own in zip(self.memories, found, strict=True)
        ]
        self.claims |= claims.attach(self._graph, self.namespace, held)
        return self

    def _ask(self, method):
        return [method(self.namespace, id_, claim, self.memories[0].at) for id_, claim in self.claims.items()]

    def queries(self):
        return [each.query for each in self._ask(self.gate.clear) if isinstance(each.query, Query)]

    def sentences(self):
        """What a remote LLM could be given."""
        return [each.text for each in self._ask(self.gate.clear_text) if isinstance(each, Query)]

    def held(self):
        return {each.name: each.own for cleared in self._ask(self.gate.clear) for each in cleared.held}

    def leaving(self):
        """All that a remote source or LLM could be sent."""
        unsent = {"namespace", "claim_id", "at", "unsent_surname"}
        return " ".join([*(each.model_dump_json(exclude=unsent) for each in self.queries()), *self.sentences()])


@pytest.fixture
def notebook(product, tmp_path):
    return Notebook(product, tmp_path)
