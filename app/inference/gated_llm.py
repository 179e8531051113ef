"""The optional LLM behind the privacy gate. A failure leaves the local result, and a notice for the report."""

import logging
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from app.domain.claims import Claim
from app.inference.llm import Llm
from app.inference.llm_errors import LlmError
from app.settings import Settings
from retrievers.context import Http
from retrievers.contract import Query

ClearText = Callable[[str, str, Claim, datetime], object]
"""The privacy gate's `clear_text`. Anything but a cleared `Query` withholds the claim."""

log = logging.getLogger(__name__)


class GatedLlm(Llm):
    def __init__(self, settings: Settings, session: Http, clear_text: ClearText) -> None:
        super().__init__(settings, settings.home, session)
        self._has_a_model = bool(settings.llm_extraction_model or settings.llm_judging_model)
        self._clear_text = clear_text
        self._notices: Counter[str] = Counter()
        self._noting = threading.Lock()

    def cleared(self, namespace: str, claim_id: str, claim: Claim, at: datetime) -> Query | None:
        answer = self._clear_text(namespace, claim_id, claim, at)
        return answer if isinstance(answer, Query) and answer.cleared and answer.text == claim.text else None

    @contextmanager
    def falling_back(self, task: str) -> Iterator[None]:
        try:
            yield
        except LlmError as error:
            self.note(f"The LLM could not {task}, so the local result stands: {error}")

    def note(self, notice: str) -> None:
        with self._noting:
            self._notices[notice] += 1
            if self._notices[notice] == 1:
                log.warning("%s", notice)

    def notices(self) -> list[str]:
        """What the morning report should say about the LLM since this was last called. None quotes a memory."""
        with self._noting:
            counts, self._notices = self._notices, Counter()
        lines = [f"{notice}{f' ({count} times)' if count > 1 else ''}." for notice, count in counts.most_common()]
        if not self._has_a_model:
            lines.append("`llm_url` is set but no model is; set `llm_judging_model` or `llm_extraction_model`.")
        return lines
