"""Judges claims against text: user passages, web pages and snippets."""

from collections.abc import Sequence

from app.domain.claims import Claim
from app.domain.evidence import Judgement, Replacement
from app.inference.embedder import Embedder
from app.inference.nli import Nli
from app.inference.reranker import Reranker
from app.judging.case import Case, evidence_from
from app.judging.passages.corrections import candidate_edits, edited
from app.judging.passages.readings import Readers, Reading, read
from app.judging.passages.score import Features, PassageScore, telling
from app.judging.passages.shortlist import shortlist

_LEAST_SCORE = 0.1
_CORRECTS_FROM = 0.5
_EDITS_TRIED = 3
_EDIT_BORNE_OUT = 0.8


class PassageJudge:
    def __init__(self, reranker: Reranker, nli: Nli, multilingual_nli: Nli, embedder: Embedder) -> None:
        self._reranker = reranker
        self._readers = Readers(nli, multilingual_nli)
        self._embedder = embedder

    def judge(self, cases: Sequence[Case]) -> list[list[Judgement]]:
        """For each case, a judgement on each page that bears on its claim."""
        score = PassageScore.shipped()
        return [
            [self.with_replacement(case.claim, *each) for each in judged(case.claim, readings, score)]
            for case, readings in zip(cases, self.read(cases), strict=True)
        ]

    def read(self, cases: Sequence[Case]) -> list[list[Reading]]:
        claims = [case.claim for case in cases]
        texts = [[finding for finding in case.findings if finding.fact is None] for case in cases]
        shortlists = [
            shortlist(claim.text, findings, self._reranker, self._embedder)
            for claim, findings in zip(claims, texts, strict=True)
        ]
        return read(claims, shortlists, self._readers)

    def with_replacement(self, claim: Claim, reading: Reading, judgement: Judgement) -> Judgement:
        if judgement.stance == "supports" or judgement.score < _CORRECTS_FROM:
            return judgement
        return judgement.model_copy(update={"replacement": self._replacement(claim, reading)})

    def _replacement(self, claim: Claim, reading: Reading) -> Replacement | None:
        """The first edit after which the same passage entails the claim."""
        window = reading.candidate.window
        for edit in candidate_edits(claim, window.body)[:_EDITS_TRIED]:
            if self._readers([(window.premise, edited(claim.text, edit))])[0].entailment >= _EDIT_BORNE_OUT:
                return edit
        return None


def judged(claim: Claim, readings: Sequence[Reading], score: PassageScore) -> list[tuple[Reading, Judgement]]:
    scored = [(reading, features, score(reading.stance, features)) for reading, features in telling(claim, readings)]
    return [
        (
            reading,
            Judgement(
                evidence=evidence_from(reading.candidate.window.finding, reading.candidate.window.quote),
                stance=reading.stance,
                judge="nli",
                score=certainty,
                reason=_reason(reading, features),
            ),
        )
        for reading, features, certainty in scored
        if certainty >= _LEAST_SCORE
    ]


def _reason(reading: Reading, features: Features) -> str:
    relation = "entails" if reading.stance == "supports" else "contradicts"
    parts = [f"the NLI model gives {features.probability:.0%} that this {relation} the claim"]
    if features.clashing_values:
        parts.append("a date or number differs")
    if features.same_values:
        parts.append("the dates and numbers agree")
    if features.rival >= 0.5:
        parts.append("another passage says otherwise")
    return "; ".join(parts)
