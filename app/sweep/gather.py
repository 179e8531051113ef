"""Asks the sources about claims, cheap before dear, and judges what they say."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from app.domain.belief import Basis
from app.domain.claims import Claim
from app.domain.confidence import fuse, real_testimonies
from app.domain.evidence import Evidence, Judgement
from app.domain.families import agreeing_families
from app.domain.parameters import Parameters
from app.domain.sweeps import CheckState
from app.domain.testimony import as_testimonies
from app.judging.cascade import Cascade
from app.judging.case import Case
from app.judging.llm import LlmStages
from app.privacy.gate import Withheld
from app.privacy.queries import local_query
from app.sweep.outreach import Outreach
from retrievers.contract import TIERS, Finding, Outcome, Query, Retriever
from retrievers.tiers import ask

_DEADLINE_S = 30.0
_DEADLINE_S_A_CLAIM = 6.0
_OWN_DOCUMENTS = "documents"
_SEARCHED_BY_WORDS = ("news", "search")
_OFFLINE = Withheld(reason="no outside source is on")


@dataclass
class Inquiry:
    """One claim on its way through the tiers."""

    id: str
    basis: Basis
    local: Query
    cleared: Query | Withheld
    excluded: bool
    findings: list[Finding] = field(default_factory=list)
    judgements: list[Judgement] = field(default_factory=list)
    invalid: list[Evidence] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    written_by: frozenset[str] = frozenset()
    """The LLMs that wrote its memories."""
    reworded: bool = False
    asked: int = 0
    held_back: bool = False
    """The gate kept it from a source that is on."""

    @property
    def answered(self) -> bool:
        return bool(self.judgements) or (self.asked > 0 and not self.failures)

    @property
    def complete(self) -> bool:
        """Whether it may rest. A claim that no source was on for is taken up again when one is."""
        return not self.failures and (self.asked > 0 or self.held_back or not self.is_open)

    @property
    def is_open(self) -> bool:
        return self.basis.claim.kind == "world" and not self.excluded

    @property
    def problem(self) -> str | None:
        if self.failures:
            return "; ".join(self.failures)
        if self.judgements or self.basis.claim.kind != "world":
            return None
        if isinstance(self.cleared, Withheld) and (self.held_back or self.excluded):
            return f"kept from outside sources: {self.cleared.reason}"
        return None if self.asked else "no source that is on covers it"

    @property
    def fresh_basis(self) -> Basis:
        """As if the claim had no evidence but today's."""
        update = {"testimonies": as_testimonies(self.judgements), "checked": self.answered}
        return self.basis.model_copy(update=update | {"checkable": not self.excluded})

    def query_for(self, retriever: Retriever) -> Query | None:
        if not retriever.remote:
            return self.local if self.is_open or retriever.name == _OWN_DOCUMENTS else None
        if isinstance(self.cleared, Withheld):
            self.held_back = True
            return None
        return self.cleared

    def hear(self, retriever: str, outcome: Outcome) -> None:
        self.asked += outcome.asked
        self.findings += outcome.findings
        if outcome.state in ("failed", "partial"):
            self.failures.append(f"{retriever}: {outcome.problem}")
        if outcome.unreadable is not None:
            reason = outcome.problem or "it could not be read"
            self.invalid.append(
                Evidence(quote=outcome.unreadable, source=retriever, retriever=retriever, invalid=reason)
            )


@dataclass(frozen=True)
class Gatherer:
    outreach: Outreach
    cascade: Cascade
    parameters: Parameters
    llm: LlmStages | None

    def open(
        self, namespace: str, claim_id: str, basis: Basis, beside: tuple[str, Sequence[Claim]] | None = None
    ) -> Inquiry:
        """Put a claim to the privacy gate. `beside` is the text that it came from, where that is not stored."""
        gate, claim = self.outreach.gate, basis.claim
        excluded = gate.excluded(namespace, claim_id, claim) is not None
        # The gate reads every memory that shares a name with the claim, which is wasted where nothing could be sent.
        is_offline = not (excluded or any(retriever.remote for retriever in self.outreach.registry.retrievers))
        return Inquiry(
            id=claim_id,
            basis=basis,
            local=local_query(namespace, claim_id, claim, basis.at),
            cleared=_OFFLINE if is_offline else gate.clear(namespace, claim_id, claim, basis.at, beside=beside),
            excluded=excluded,
        )

    def gather(self, inquiries: Sequence[Inquiry], entering: Callable[[CheckState], None] = lambda _: None) -> None:
        for tier in TIERS:
            retrievers = self.outreach.registry.tier(tier)
            unsettled = [inquiry for inquiry in inquiries if not self._is_settled(inquiry)]
            if not retrievers or not unsettled:
                continue
            if tier in _SEARCHED_BY_WORDS:
                self._reword(unsettled)
            known = [len(inquiry.findings) for inquiry in unsettled]
            entering("fetching")
            _fetch(retrievers, unsettled)
            entering("analysing")
            cases = [
                Case(claim=inquiry.basis.claim, at=inquiry.basis.at, findings=tuple(inquiry.findings[count:]))
                for inquiry, count in zip(unsettled, known, strict=True)
            ]
            for inquiry, judgements in zip(unsettled, self.cascade.judge(cases), strict=True):
                inquiry.judgements += judgements
        if self.llm:
            for inquiry in inquiries:
                if fuse(inquiry.fresh_basis, self.parameters).verdict == "inconclusive":
                    case = Case(claim=inquiry.basis.claim, at=inquiry.basis.at, findings=tuple(inquiry.findings))
                    inquiry.judgements += self.llm.judge(inquiry.local.namespace, inquiry.id, case, inquiry.written_by)

    def _reword(self, inquiries: Sequence[Inquiry]) -> None:
        for inquiry in inquiries:
            if self.llm and isinstance(inquiry.cleared, Query) and not inquiry.reworded:
                inquiry.cleared = self.llm.with_search_terms(inquiry.cleared, inquiry.basis.claim, inquiry.basis.at)
                inquiry.reworded = True

    def _is_settled(self, inquiry: Inquiry) -> bool:
        """Verified, or doubted by two families: one family's contradiction always gets a second look."""
        basis = inquiry.fresh_basis
        verdict = fuse(basis, self.parameters).verdict
        against = [each for each in real_testimonies(basis, self.parameters) if each.judgement.stance == "contradicts"]
        return verdict == "verified" or (verdict == "doubted" and agreeing_families(against) >= 2)


def _fetch(retrievers: Sequence[Retriever], inquiries: Sequence[Inquiry]) -> None:
    """Remote retrievers may all hear of the same claims, and so run side by side. Local ones differ."""
    remote = [retriever for retriever in retrievers if retriever.remote]
    for group in [[retriever] for retriever in retrievers if not retriever.remote] + ([remote] if remote else []):
        asked = [(inquiry, query) for inquiry in inquiries if (query := inquiry.query_for(group[0]))]
        if not asked:
            continue
        deadline_s = _DEADLINE_S + _DEADLINE_S_A_CLAIM * len(asked)
        for name, outcomes in ask(group, [query for _, query in asked], deadline_s).items():
            for (inquiry, _), outcome in zip(asked, outcomes, strict=True):
                inquiry.hear(name, outcome)
