"""Judges claims against text: user passages, web pages and snippets."""

from collections.abc import Sequence

from app.domain.evidence import Judgement
from app.domain.terms import has_han
from app.inference.embedder import Embedder
from app.inference.nli import Nli
from app.inference.reranker import Reranker
from app.inference.settings import ModelSettings
from app.judging.case import Case, evidence_from
from app.judging.windows import best_windows


class PassageJudge:
    def __init__(self, settings: ModelSettings, embedder: Embedder) -> None:
        self._embedder = embedder
        self._reranker = Reranker(settings.reranking_model)
        self._english = Nli(settings.english_nli_model)
        self._multilingual = Nli(settings.multilingual_nli_model)

    def judge(self, cases: Sequence[Case]) -> list[list[Judgement]]:
        """For each case, a judgement on each page that bears on its claim."""
        return [self._judge(case) for case in cases]

    def _judge(self, case: Case) -> list[Judgement]:
        claim = case.claim.text
        windows = best_windows(claim, [finding for finding in case.findings if finding.fact is None], 3)
        chinese = has_han(claim)
        if not chinese:
            relevance = self._reranker([(claim, window.premise) for window in windows])
            windows = [window for window, logit in zip(windows, relevance, strict=True) if logit > 0]
        answers = (self._multilingual if chinese else self._english)([(window.premise, claim) for window in windows])
        return [
            Judgement(
                evidence=evidence_from(window.finding, window.quote),
                stance="supports" if answer.entailment > answer.contradiction else "contradicts",
                judge="nli",
                score=max(answer.entailment, answer.contradiction),
            )
            for window, answer in zip(windows, answers, strict=True)
            if answer.neutral < 0.3
        ]
