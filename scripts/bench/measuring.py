"""What the benchmarks share: a scratch service, timing, and the rows of the table."""

import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import psutil

from app.runtime.home import Home
from app.runtime.ports import free_port
from app.runtime.service import running
from app.settings import Settings
from nightproof_client import Nightproof

Each = TypeVar("Each")
Row = dict[str, Any]
IDLE_MINUTES = 0.25
_PROCESSES = {"-cp": "Neo4j", "app.runtime.chroma_host": "Chroma", "app.web.server": "API", "app.worker": "worker"}


@dataclass(frozen=True)
class Figure:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        outcome = {True: "met", False: "missed", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {outcome} |"


def thinned(items: list[Each], count: float) -> list[Each]:
    kept = max(min(round(count), len(items)), 1)
    return [items[index * len(items) // kept] for index in range(kept)]


def milliseconds(call: Callable[[Each], object], items: Iterable[Each]) -> list[float]:
    times = []
    for item in items:
        started = time.perf_counter()
        call(item)
        times.append(1000 * (time.perf_counter() - started))
    return times


@contextmanager
def service(home: Path | None = None, **settings: Any) -> Iterator[tuple[Nightproof, Home]]:
    with tempfile.TemporaryDirectory() as scratch:
        chosen = Settings(home=home or Path(scratch), port=free_port(), sweep_cron="off", **settings)
        with running(chosen) as started, Nightproof(started.url, started.key) as client:
            yield client, Home(chosen.home)


def await_backlog(client: Nightproof) -> None:
    while client.request("GET", "/v1/status")["backlog"]:
        time.sleep(1)


def gigabytes_by_process(home: Home) -> dict[str, float]:
    """Proportional set size: a page that two of them share counts once."""
    sizes = {}
    for process in home.processes.running():
        with suppress(psutil.Error, StopIteration):
            name = next(name for sign, name in _PROCESSES.items() if sign in process.cmdline())
            sizes[name] = process.memory_full_info().pss / 1e9
    return sizes


def gigabytes(home: Home) -> float:
    return sum(gigabytes_by_process(home).values())


def await_rest() -> None:
    """Until a worker that was started with `IDLE_MINUTES` has let its models go."""
    time.sleep(60 * IDLE_MINUTES + 10)


@contextmanager
def watching_memory(home: Home) -> Iterator[list[float]]:
    seen, over = [gigabytes(home)], threading.Event()

    def watch() -> None:
        while not over.wait(3):
            seen.append(gigabytes(home))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield seen
    finally:
        over.set()
