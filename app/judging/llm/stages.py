"""The optional LLM as the rest of the product sees it. Nothing here raises: a failure leaves the local result."""

import logging
import re
import threading
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import urlsplit

from app.domain.claims import Claim
from app.domain.evidence import Judgement
from app.extraction import llm as llm_extraction
from app.inference.llm import Llm
from app.inference.llm_errors import LlmError
from app.judging.case import Case
from app.judging.llm import verdicts
from app.settings import Settings
from retrievers.context import Http
from retrievers.contract import Finding, Query

ClearText = Callable[[str, str, Claim, datetime], object]
"""The privacy gate's `clear_text`. Anything but a cleared `Query` withholds the claim."""

_USERS_OWN = ("documents", "memories")
log = logging.getLogger(__name__)


def same_model(one: str, other: str) -> bool:
    """Whatever the provider's prefix, the date or the size. In doubt they are the same."""
    short, long = sorted(
        (re.sub(r"[\W_]", "", name.rsplit("/", 1)[-1].lower().removesuffix("latest")) for name in (one, other)), key=len
    )
    return bool(short) and short in long


class LlmStages:
    """With no LLM configured, each stage returns at once and adds nothing."""

    def __init__(self, settings: Settings, session: Http, clear_text: ClearText) -> None:
        self._llm = Llm(settings, settings.home, session) if settings.llm_url else None
        self._extraction_model = settings.llm_extraction_model
        self._judging_model = settings.llm_judging_model
        self._private_hosts = {host.strip().lower() for host in (settings.private_page_hosts or "").split(",")}
        self._clear_text = clear_text
        self._notices: Counter[str] = Counter()
        self._lock = threading.Lock()

    def decompose(self, namespace: str, claims: Sequence[tuple[str, Claim]], at: datetime) -> list[Claim]:
        """One memory's claims, given with their ids, and with more structure where the rules found none."""
        llm, model = self._llm, self._extraction_model
        if llm is None or model is None or not any(map(_is_hard, (claim for _, claim in claims))):
            return [claim for _, claim in claims]
        # A name that is private in one sentence of a memory is private in the next.
        cleared = {key: self._cleared(namespace, key, claim, at) for key, claim in claims if llm.is_remote(model)}
        result = []
        for claim_id, claim in claims:
            parts = [claim]
            if _is_hard(claim) and all(cleared.values()):
                with self._falling_back("split a sentence"):
                    sentence = llm_extraction.Sentence(sentence=claim.text)
                    answer = llm.ask(model, llm_extraction.DECOMPOSE, sentence, cleared.get(claim_id))
                    parts = llm_extraction.decomposed(claim, answer)
            result += parts
        return result

    def with_search_terms(self, query: Query, claim: Claim, at: datetime) -> Query:
        """A cleared query with the LLM's keywords. They go to search engines, so the whole claim must be public."""
        llm, model = self._llm, self._extraction_model
        if llm and model and (cleared := self._cleared(query.namespace, query.claim_id, claim, at)):
            with self._falling_back("write a search query"):
                sentence = llm_extraction.Sentence(sentence=claim.text)
                answer = llm.ask(model, llm_extraction.WRITE_QUERY, sentence, cleared)
                return query.model_copy(update={"keywords": llm_extraction.checked_query(claim, answer)})
        return query

    def judge(self, namespace: str, claim_id: str, case: Case, written_by: Collection[str] = ()) -> list[Judgement]:
        """Judgements on a case that is still open. `written_by` names the models whose memories hold the claim."""
        llm, model = self._llm, self._judging_model
        if llm is None or model is None or not case.findings:
            return []
        if any(same_model(model, writer) for writer in written_by):
            self._note(f"{model} did not judge a claim that it had written itself")
            return []
        findings = [finding for finding in case.findings if finding.fact is None]
        cleared = None
        if llm.is_remote(model):
            cleared = self._cleared(namespace, claim_id, case.claim, case.at)
            findings = [finding for finding in findings if cleared and self._is_public(finding)]
        candidates = []
        for excerpt in verdicts.excerpts(case.claim, findings):
            with self._falling_back("compare a claim with a source"):
                material = verdicts.comparing(case.claim, case.at, excerpt)
                comparison = llm.ask(model, verdicts.COMPARE, material, cleared)
                if candidate := verdicts.compared(case.claim, excerpt, comparison):
                    candidates.append(candidate)
        if candidates:
            with self._falling_back("adjudicate"):
                quotes = verdicts.adjudicating(case.claim, case.at, candidates)
                return verdicts.upheld(candidates, llm.ask(model, verdicts.ADJUDICATE, quotes, cleared), model)
        return []

    def notices(self) -> list[str]:
        """What the morning report should say about the LLM since this was last called. None quotes a memory."""
        with self._lock:
            counts, self._notices = self._notices, Counter()
        lines = [f"{notice}{f' ({count} times)' if count > 1 else ''}." for notice, count in counts.most_common()]
        if self._llm and not (self._extraction_model or self._judging_model):
            lines.append("`llm_url` is set but no model is; set `llm_judging_model` or `llm_extraction_model`.")
        return lines

    def _cleared(self, namespace: str, claim_id: str, claim: Claim, at: datetime) -> Query | None:
        answer = self._clear_text(namespace, claim_id, claim, at)
        return answer if isinstance(answer, Query) and answer.cleared and answer.text == claim.text else None

    def _is_public(self, finding: Finding) -> bool:
        if finding.trusted or finding.retriever in _USERS_OWN:
            return False
        try:
            return urlsplit(finding.url or "").hostname not in self._private_hosts
        except ValueError:
            return False

    @contextmanager
    def _falling_back(self, task: str) -> Iterator[None]:
        try:
            yield
        except LlmError as error:
            self._note(f"The LLM could not {task}, so the local result stands: {error}")

    def _note(self, notice: str) -> None:
        with self._lock:
            self._notices[notice] += 1
            if self._notices[notice] == 1:
                log.warning("%s", notice)


def _is_hard(claim: Claim) -> bool:
    return claim.kind == "world" and claim.predicate is None and not claim.hedged
