from datetime import UTC, datetime

import pytest

from app.extraction.utterance import Utterance
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Pair


@pytest.fixture
def stated(extractor):
    def stated(text, at=datetime(2025, 3, 4, 9, tzinfo=UTC)):
        return [Statement(claim, at, text) for claim in extractor.extract([Utterance(text, at)])[0]]

    return stated


@pytest.fixture
def paired(stated, embedder):
    def paired(earlier, later):
        return [
            Pair(old, new, float(vectors[0] @ vectors[1]))
            for old in stated(earlier, datetime(2025, 1, 10, 9, tzinfo=UTC))
            for new in stated(later)
            for vectors in [embedder([old.claim.text, new.claim.text])]
        ]

    return paired
