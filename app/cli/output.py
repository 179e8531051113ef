"""Printing. Stored text is never read as markup, and cannot steer the terminal."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn
    from rich.text import Text

Part = str | tuple[str, str]
"""Text, or text and its style."""
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_VERDICT_STYLES = {"verified": "green", "partly_verified": "green", "doubted": "red", "conflicting": "yellow"}


def harmless(text: str) -> str:
    return _CONTROLS.sub("", text)


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def _text(*parts: Part) -> "Text":
    from rich.text import Text

    return Text.assemble(*(harmless(p) if isinstance(p, str) else (harmless(p[0]), p[1]) for p in parts))


def say(*parts: Part) -> None:
    """One line, never broken, so that ids and links can be copied and piped."""
    console().print(_text(*parts), soft_wrap=True)


def warn(message: str) -> None:
    typer.echo(harmless(" ".join(message.split())), err=True)


def print_json(data: object) -> None:
    typer.echo(json.dumps(data, ensure_ascii=False, indent=2, default=str))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[Part]]) -> None:
    from rich.table import Column, Table

    columns = (Column(heading, overflow="fold") for heading in headings)
    table = Table(*columns, box=None, pad_edge=False, header_style="dim", show_header=any(headings))
    for row in rows:
        table.add_row(*map(_text, row))
    console().print(table)


def progress_bar(*columns: "ProgressColumn") -> "Progress":
    """On stderr, and only in a terminal. Without columns it counts items."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    screen = console(stderr=True)
    columns = columns or (BarColumn(), MofNCompleteColumn())
    label = TextColumn("{task.description}", markup=False)
    return Progress(
        label, *columns, TimeElapsedColumn(), console=screen, transient=True, disable=not screen.is_terminal
    )


def verdict(name: str, confidence: float) -> Part:
    return f"{name.replace('_', ' ')} {confidence:.2f}", _VERDICT_STYLES.get(name, "dim")


def local_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d %H:%M}"


def counted(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
