"""What an importer is: one module, named in the entry-point group `nightproof.importers`.

It has the two functions of `Importer`, and may have two constants:

- `FILES`, patterns such as `("*.jsonl", "memories/*.json")`, for the files that it is offered from a folder or a zip,
  at any depth. Without it, it is offered only a file that is imported by itself.
- `LOOSE = True`, if people also keep such files among their notes or attach them to chats. They are then taken from a
  folder or a zip only if it holds neither.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Protocol, runtime_checkable

from app.domain.imports import DateOrder
from app.importers.reading import Reading
from app.importers.records import Row, is_json, json_objects

_HEAD_RECORDS = 20


@dataclass(frozen=True)
class File:
    name: str
    """Its path within the folder or zip, or else its own name."""
    text: str
    """With "\\n" for each line end."""
    dates: DateOrder | None = None
    """How the user says that 01/02/2026 is meant."""

    def records(self) -> Iterator[Row]:
        """Its JSON objects, from lines or an array, each with its line number. A bad one raises `ValueError`."""
        return json_objects(self.text)

    @cached_property
    def head(self) -> list[dict[str, Any]]:
        """The first few records, as far as there are any and they can be read."""
        head: list[dict[str, Any]] = []
        with suppress(ValueError):
            for _, record in islice(self.records() if is_json(self.text) else (), _HEAD_RECORDS):
                head.append(record)
        return head

    @property
    def first(self) -> dict[str, Any]:
        """Empty if it is not JSON."""
        return self.head[0] if self.head else {}


@runtime_checkable
class Importer(Protocol):
    def recognises(self, file: File) -> bool: ...

    def read(self, file: File) -> Reading:
        """A bad item goes into `failed`. A `ValueError` refuses the file, and its message is shown to the user."""
