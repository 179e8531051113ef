from datetime import UTC, datetime

import pytest

from app.extraction.utterance import Utterance
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Pair


@pytest.fixture
def stated(extractor, embedder):
    def stated(text, at=datetime(2025, 3, 4, 9, tzinfo=UTC)):
        [claims] = extractor.extract([Utterance(text, at)])
        return [Statement(claim, at, text, vector=embedder([claim.text])[0]) for claim in claims]

    return stated


@pytest.fixture
def paired(stated):
    def paired(earlier, later):
        return [Pair(old, new) for new in stated(later) for old in stated(earlier, datetime(2025, 1, 10, tzinfo=UTC))]

    return paired
