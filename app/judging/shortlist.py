"""The few windows that are worth an NLI model's time, in the order to read them."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.terms import has_han
from app.inference.embedder import Embedder
from app.inference.reranker import Reranker
from app.judging.keywords import Keywords, content_terms
from app.judging.windows import WORTH_A_SENTENCE, Window, best_windows
from retrievers.contract import Finding

_RERANKED = 10
_CHINESE = 4
_EMBEDDED = 40
_PARTNERS = 5
_PLACE_CREDIT = 0.3
"""Relevance given up for each place in the order by keywords, which the reranker alone does not beat."""
_LEAST_RELEVANCE = -4.0
_WIDEST_GAP = 4.5


@dataclass(frozen=True)
class Candidate:
    window: Window
    relevance: float
    """On the reranker's scale: above 0 where it answers the claim."""
    coverage: float
    """The weighed share of the claim's keywords that it has."""


def shortlist(claim: str, findings: Sequence[Finding], reranker: Reranker, embedder: Embedder) -> list[Candidate]:
    """Best first. The best is joined by a second window of its page where that has what the first lacks."""
    chinese = has_han(claim)
    own = [finding for finding in findings if is_chinese(finding.text) == chinese]
    foreign = best_windows(claim, [finding for finding in findings if finding not in own], _EMBEDDED)
    windows = best_windows(claim, own, _CHINESE if chinese else _RERANKED)
    keywords = Keywords(claim, (content_terms(window.premise) for window in windows))
    shares = [keywords.coverage(content_terms(window.premise)) for window in windows]
    # The reranker reads only English. In Chinese, shared characters rank as well as the embedder does.
    scores = map(_as_relevance, shares) if chinese else reranker([(claim, window.premise) for window in windows])
    ranked = [Candidate(*each) for each in zip(windows, scores, shares, strict=True)]
    if not chinese:
        places = {id(each): place for place, each in enumerate(ranked)}
        ranked.sort(key=lambda each: _PLACE_CREDIT * places[id(each)] - each.relevance)
    ranked = _joined(ranked, keywords)
    least = max(_LEAST_RELEVANCE, ranked[0].relevance - _WIDEST_GAP) if ranked else _LEAST_RELEVANCE
    kept = [each for each in ranked if each.relevance >= least]
    return kept[:1] + _nearest(claim, foreign, embedder) + kept[1:]


def is_chinese(text: str) -> bool:
    """Not an English text that quotes a Chinese name."""
    start = text[:300]
    return 8 * sum(map(has_han, start)) > len(start)


def _as_relevance(share: float) -> float:
    return 20 * share - 7


def _joined(ranked: list[Candidate], keywords: Keywords) -> list[Candidate]:
    if not ranked:
        return []
    best = ranked[0]
    held = content_terms(best.window.premise)
    partners = [
        (keywords.coverage(held | content_terms(other.window.premise)), place, other)
        for place, other in enumerate(ranked[1 : 1 + _PARTNERS])
        if other.window.page == best.window.page
    ]
    coverage, _, partner = max(partners, key=lambda each: each[0] - 0.03 * each[1], default=(0.0, 0, best))
    if coverage - best.coverage < WORTH_A_SENTENCE:
        return ranked
    both = Window(best.window.finding, best.window.rank, best.window.sentences + partner.window.sentences)
    relevance = _as_relevance(coverage) if is_chinese(both.body) else best.relevance
    return [Candidate(both, relevance, coverage), *(each for each in ranked[1:] if each is not partner)]


def _nearest(claim: str, windows: Sequence[Window], embedder: Embedder) -> list[Candidate]:
    """Across languages no keywords are shared, so the embeddings' similarity stands in for them."""
    if not windows:
        return []
    vectors = embedder([claim, *(window.premise for window in windows)])
    similarity, window = max(zip(map(float, vectors[1:] @ vectors[0]), windows, strict=True), key=lambda each: each[0])
    return [Candidate(window, _as_relevance(similarity), similarity)] if similarity >= 0.6 else []
