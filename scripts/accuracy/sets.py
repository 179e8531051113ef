"""A labelled set, taken as far as the NLI models' readings."""

import zlib
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from app.domain.confidence.reputation import DOCUMENT
from app.extraction.extractor import Extractor, Utterance
from app.extraction.passages import split_passages
from app.inference.embedder import Embedder
from app.judging.case import Case
from app.judging.passages.judge import PassageJudge
from app.judging.passages.readings import Reading
from retrievers.contract import Finding
from scripts import labelled
from scripts.accuracy.search import Search

PRIORS = {"factcheck_bench": 0.7, "fool_me_twice": 0.5, "cfever": 0.55, "climate_fever": 0.7, "averitec": 0.3}
"""About each set's share of true claims, as the acceptance scorer gives them."""
FOLDS = 5
_UNDATED = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Example:
    set_name: str
    text: str
    truth: bool | None
    correction: str | None
    fold: int
    """Claims from one answer, or about one page, share a fold."""
    claims: list[tuple[Case, list[Reading]]]

    @property
    def prior(self) -> float:
        return PRIORS[self.set_name]


def _time(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text).replace(tzinfo=UTC) if text else None


def _passages(row: dict[str, Any]) -> list[Finding]:
    fields = {"url": row.get("url"), "title": row.get("title"), "published_at": _time(row.get("published"))}
    if not row.get("url"):
        fields["source"] = DOCUMENT + row["id"]
    return [
        Finding.model_validate(fields | {"text": text, "retriever": "documents"})
        for text in split_passages(row["text"])
    ]


def examples(folder: Path, count: int, extractor: Extractor, embedder: Embedder, judge: PassageJudge) -> list[Example]:
    """The set's first `count` claims, against all its passages."""
    passages = [each for row in labelled.rows(folder / "passages.jsonl") for each in _passages(row)]
    rows = labelled.rows(folder / "claims.jsonl")[:count]
    dates = [_time(row.get("date")) or _UNDATED for row in rows]
    extracted = extractor.extract(
        [Utterance(text=row["text"], at=at, speaker=None, origin="ai") for row, at in zip(rows, dates, strict=True)]
    )
    found = iter(Search(passages, embedder)([claim.text for claims in extracted for claim in claims]))
    cases = [
        [Case(claim=claim, at=at, findings=next(found)) for claim in claims]
        for claims, at in zip(extracted, dates, strict=True)
    ]
    readings = iter(judge.read([case for own in cases for case in own]))
    return [
        Example(
            set_name=folder.name,
            text=row["text"],
            truth={"true": True, "false": False}.get(row["label"]),
            correction=row.get("correction"),
            fold=zlib.crc32(str(row.get("document") or (own and own[0].findings[0].url)).encode()) % FOLDS,
            claims=[(case, next(readings)) for case in own],
        )
        for row, own in zip(rows, cases, strict=True)
    ]
