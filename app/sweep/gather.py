"""Asks the sources about claims, cheap before dear, and judges what they say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from app.domain.claims import Claim
from app.domain.confidence.belief import Basis
from app.domain.confidence.families import agreeing_families
from app.domain.confidence.fusion import fuse, real_evidence
from app.domain.confidence.parameters import Parameters
from app.domain.records import part_id
from app.domain.sweeps import CheckState
from app.judging.cascade import Cascade
from app.judging.case import Case, Part
from app.judging.llm.stages import LlmStages
from app.privacy.gate import Cleared, Withheld
from app.privacy.queries import local_query
from app.sweep.inquiry import NOT_READ, Inquiry, with_parts
from app.sweep.retrieval import Retrieval
from retrievers.contract import TIERS, Query, Retriever
from retrievers.deadline import Patience
from retrievers.errors import StoppedError
from retrievers.tiers import ask

_DEADLINE_S = 30.0
_DEADLINE_S_A_CLAIM = 20.0
"""For a source's own work, without the waits for its turn. GDELT takes 13 s to connect and answer."""
_SEARCHED_BY_WORDS = ("news", "search")
_OFFLINE = Cleared(Withheld(reason="no outside source is on"))


@dataclass(frozen=True)
class Gatherer:
    retrieval: Retrieval
    cascade: Cascade
    parameters: Parameters
    llm: LlmStages | None

    def open(
        self, namespace: str, claim_id: str, basis: Basis, beside: tuple[str, Sequence[Claim]] | None = None
    ) -> Inquiry:
        """Put a claim to the privacy gate. `beside` is the text that it came from, where that is not stored."""
        gate, claim = self.retrieval.gate, basis.claim
        excluded = gate.excluded(namespace, claim_id, claim) is not None
        if claim.language == "other":
            unread = Withheld(reason=NOT_READ)
            return Inquiry(id=claim_id, namespace=namespace, basis=basis, local=None, cleared=unread, excluded=excluded)
        # The gate reads the memories that share a name with the claim, which is wasted where nothing could be sent.
        is_offline = not (excluded or self.retrieval.is_online)
        cleared = _OFFLINE if is_offline else gate.clear(namespace, claim_id, claim, basis.at, beside=beside)
        return Inquiry(
            id=claim_id,
            namespace=namespace,
            basis=basis,
            local=local_query(namespace, claim_id, claim, basis.at),
            cleared=cleared.query,
            held=cleared.held,
            excluded=excluded,
            beside=beside,
        )

    def gather(
        self, inquiries: Sequence[Inquiry], patience: Patience, entering: Callable[[CheckState], None] = lambda _: None
    ) -> None:
        """Raises `StoppedError` where `patience` says to stop."""
        for tier in TIERS:
            retrievers = self.retrieval.registry.tier(tier)
            unsettled = [inquiry for inquiry in with_parts(inquiries) if not inquiry.settled]
            if not retrievers or not unsettled:
                continue
            _go_on(patience)
            if tier in _SEARCHED_BY_WORDS:
                self._reword(unsettled)
            known = [len(inquiry.findings) for inquiry in unsettled]
            entering("fetching")
            _fetch(retrievers, unsettled, patience)
            entering("analysing")
            cases = [
                Case(claim=inquiry.basis.claim, at=inquiry.basis.at, findings=tuple(inquiry.findings[count:]))
                for inquiry, count in zip(unsettled, known, strict=True)
            ]
            for inquiry, judged in zip(unsettled, self.cascade.judge(cases), strict=True):
                inquiry.judgements += judged.judgements
                inquiry.settled = self._is_settled(inquiry)
                for part in judged.parts:
                    self._take_up(inquiry, part)
        if self.llm:
            for inquiry in inquiries:
                basis = inquiry.fresh_basis.model_copy(update={"checked": bool(inquiry.findings)})
                if fuse(basis, self.parameters).verdict == "inconclusive":
                    _go_on(patience)
                    case = Case(claim=inquiry.basis.claim, at=inquiry.basis.at, findings=tuple(inquiry.findings))
                    inquiry.judgements += self.llm.judge(inquiry.namespace, inquiry.id, case, inquiry.written_by)

    def _take_up(self, whole: Inquiry, part: Part) -> None:
        """From here on the part goes through the tiers by itself. The gate knows it by the memories of the whole."""
        id_ = part_id(whole.id, part.claim)
        if id_ not in whole.parts:
            basis = Basis(claim=part.claim, at=whole.basis.at, prior=whole.basis.prior)
            whole.parts[id_] = replace(
                self.open(whole.namespace, whole.id, basis, whole.beside), id=id_, only=whole.only
            )
        inquiry = whole.parts[id_]
        if all(each.evidence.url != part.judgement.evidence.url for each in inquiry.judgements):
            inquiry.judgements.append(part.judgement)
        inquiry.settled = self._is_settled(inquiry)

    def _reword(self, inquiries: Sequence[Inquiry]) -> None:
        for inquiry in inquiries:
            if self.llm and isinstance(inquiry.cleared, Query) and not inquiry.reworded:
                inquiry.cleared = self.llm.with_search_terms(inquiry.cleared, inquiry.basis.claim, inquiry.basis.at)
                inquiry.reworded = True

    def _is_settled(self, inquiry: Inquiry) -> bool:
        """Verified, or doubted by two families: one family's contradiction always gets a second look."""
        basis = inquiry.fresh_basis
        verdict = fuse(basis, self.parameters).verdict
        against = [each for each in real_evidence(basis, self.parameters) if each.judgement.stance == "contradicts"]
        return verdict == "verified" or (verdict == "doubted" and agreeing_families(against) >= 2)


def _fetch(retrievers: Sequence[Retriever], inquiries: Sequence[Inquiry], patience: Patience) -> None:
    """Remote retrievers that are asked about the same claims run side by side."""
    groups: dict[tuple[str | None, tuple[int, ...]], list[Retriever]] = {}
    for retriever in sorted(retrievers, key=lambda retriever: retriever.remote):
        if indexes := tuple(index for index, inquiry in enumerate(inquiries) if inquiry.query_for(retriever)):
            groups.setdefault((None if retriever.remote else retriever.name, indexes), []).append(retriever)
    for group in groups.values():
        asked = [(inquiry, query) for inquiry in inquiries if (query := inquiry.query_for(group[0]))]
        deadline_s = _DEADLINE_S + _DEADLINE_S_A_CLAIM * len(asked)
        outcomes = ask(group, [query for _, query in asked], deadline_s, patience)
        for retriever in group:
            for (inquiry, _), outcome in zip(asked, outcomes[retriever.name], strict=True):
                inquiry.hear(retriever, outcome)


def _go_on(patience: Patience) -> None:
    if patience.stopping():
        raise StoppedError
