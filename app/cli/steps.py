"""Shows the steps of a start."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from app.cli.output import progress_bar, warn

if TYPE_CHECKING:
    from app.runtime.setup import Progress

_PLAIN_EVERY_S = 15


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        warn(f"{time.strftime('%H:%M:%S')} {record.getMessage()}")


def show_supervisor_warnings() -> None:
    logging.getLogger("app.runtime").handlers = [_Warnings()]
    logging.getLogger("neo4j").setLevel(logging.ERROR)  # It logs each retry, and the last failure is reported anyway.


@contextmanager
def shown_steps() -> Iterator["Progress"]:
    """A line for each step. While it runs: a spinner in a terminal, and elsewhere a line now and then."""
    from rich.progress import SpinnerColumn

    current, said_at = "", 0.0
    with progress_bar(SpinnerColumn()) as bar:
        task = bar.add_task("")

        def show(step: str, fetched: int) -> None:
            nonlocal current, said_at
            size = f"{fetched / 1e6:,.0f} MB" if fetched >= 1e6 else ""
            if step != current:
                current, said_at = step, time.monotonic()
                bar.reset(task)
                bar.console.print(f"{step} ...", soft_wrap=True)
            elif bar.disable and time.monotonic() - said_at > _PLAIN_EVERY_S:
                said_at = time.monotonic()
                bar.console.print(f"  {size or 'still working'}")
            bar.update(task, description=f"  {size}")

        yield show
