"""Asks the sources about claims. It judges nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.domain.claims import Claim
from app.domain.confidence.belief import Basis
from app.domain.records import part_id
from app.extraction.llm import LlmReader
from app.privacy.gate import Cleared, Withheld
from app.privacy.queries import local_query
from app.sweep.inquiry import NOT_READ, Inquiry
from app.sweep.retrieval import Retrieval
from retrievers.contract import Query, Retriever, Tier
from retrievers.deadline import Patience
from retrievers.tiers import ask

_DEADLINE_S = 30.0
_DEADLINE_S_A_CLAIM = 20.0
"""For a source's own work, without the waits for its turn. GDELT takes 13 s to connect and answer."""
_SEARCHED_BY_WORDS = ("news", "search")
_OFFLINE = Cleared(Withheld(reason="no outside source is on"))


@dataclass(frozen=True)
class Gatherer:
    retrieval: Retrieval
    llm: LlmReader | None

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

    def part_of(self, whole: Inquiry, part: Claim) -> Inquiry:
        """From here on the part goes through the tiers by itself. The gate knows it by the memories of the whole."""
        id_ = part_id(whole.id, part)
        if id_ not in whole.parts:
            basis = Basis(claim=part, at=whole.basis.at, prior=whole.basis.prior)
            opened = self.open(whole.namespace, whole.id, basis, whole.beside)
            whole.parts[id_] = replace(opened, id=id_, only=whole.only)
        return whole.parts[id_]

    def can_ask(self, tier: Tier) -> bool:
        return bool(self.retrieval.registry.tier(tier))

    def gather(self, tier: Tier, inquiries: Sequence[Inquiry], patience: Patience) -> None:
        if tier in _SEARCHED_BY_WORDS:
            self._reword(inquiries)
        _fetch(self.retrieval.registry.tier(tier), inquiries, patience)

    def _reword(self, inquiries: Sequence[Inquiry]) -> None:
        for inquiry in inquiries:
            if self.llm and isinstance(inquiry.cleared, Query) and not inquiry.reworded:
                inquiry.cleared = self.llm.with_search_terms(inquiry.cleared, inquiry.basis.claim, inquiry.basis.at)
                inquiry.reworded = True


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
