"""Long lists, a page at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote, urlencode

from flask import g, request
from pydantic import Field

from app.domain.model import Model
from app.web.pages.forms import given

Row = TypeVar("Row")
ROWS = 40


class _Position(Model):
    offset: int = Field(default=0, ge=0, le=10**9)


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: Sequence[Row]
    previous: str | None = None
    next: str | None = None
    offset: int = 0


def here_with(**changed: Any) -> str:
    """This page's address with other arguments. None drops one."""
    query = urlencode({name: value for name, value in (request.args.to_dict() | changed).items() if value})
    path: str = g.get("page_path") or quote(request.script_root + request.path)  # A refused form shows another page.
    return path + (f"?{query}" if query else "")


def page_of(read: Callable[[int, int], Sequence[Row]], size: int = ROWS) -> Page[Row]:
    """`read` takes a limit and an offset."""
    offset = given(_Position, request.args).offset
    rows = read(size + 1, offset)
    return Page(
        rows=rows[:size],
        previous=here_with(offset=max(offset - size, 0)) if offset else None,
        next=here_with(offset=offset + size) if len(rows) > size else None,
        offset=offset,
    )
