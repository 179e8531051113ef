"""Work that takes longer than a request. It runs in a thread, and its result is kept in memory for a short while."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from app.domain.access import Grant
from app.domain.errors import InvalidInputError, NightproofError
from app.domain.identity import new_id

Each = TypeVar("Each")
Kind = Literal["import", "documents", "check", "forget"]
_AT_ONCE: dict[Kind, int] = {"import": 1, "documents": 1, "check": 4, "forget": 1}
_MOST_OPEN = 5
_KEPT_S = 30 * 60
log = logging.getLogger(__name__)


@dataclass
class Job:
    kind: Kind
    title: str
    grant: Grant
    namespace: str
    page: str
    """The endpoint of its form's page, to which a failure leads back."""
    action: str
    typed: Mapping[str, str]
    id: str = field(default_factory=new_id)
    step: str = "Waiting for other work to end"
    done: int = 0
    total: int = 0
    result: Any = None
    failure: NightproofError | None = None
    ended_at: float | None = None

    def track(self, items: Sequence[Each], step: str) -> Iterator[Each]:
        self.step, self.done, self.total = step, 0, len(items)
        for item in items:
            yield item
            self.done += 1


class Jobs:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: list[Job] = []
        self._turns = {kind: threading.Semaphore(count) for kind, count in _AT_ONCE.items()}

    def start(self, job: Job, work: Callable[[Job], Any]) -> None:
        with self._lock:
            if sum(each.grant == job.grant and each.ended_at is None for each in self._jobs) >= _MOST_OPEN:
                raise InvalidInputError("form", "Much of your work is still under way. Try again once some has ended.")
            self._jobs.append(job)
        threading.Thread(target=self._run, args=(job, work), name=job.kind, daemon=True).start()

    def of(self, grant: Grant, namespace: str) -> list[Job]:
        self._drop(lambda job, age_s: age_s > _KEPT_S)
        return [job for job in self._jobs if (job.grant, job.namespace) == (grant, namespace)]

    def is_busy(self, namespace: str) -> bool:
        return any(job.namespace == namespace and job.ended_at is None for job in self._jobs)

    def drop_results(self, namespace: str) -> None:
        """They may quote what has just been forgotten."""
        self._drop(lambda job, age_s: job.namespace == namespace)

    def _drop(self, goes: Callable[[Job, float], bool]) -> None:
        with self._lock:
            now = time.monotonic()
            self._jobs = [job for job in self._jobs if job.ended_at is None or not goes(job, now - job.ended_at)]

    def _run(self, job: Job, work: Callable[[Job], Any]) -> None:
        with self._turns[job.kind]:
            job.step = ""
            try:
                job.result = work(job)
            except NightproofError as error:
                job.failure = error.with_traceback(None)
            except Exception as error:
                log.exception("A job of the pages failed")
                job.failure = NightproofError(f"This failed with {type(error).__name__}. The API's log has more.")
        job.ended_at = time.monotonic()
