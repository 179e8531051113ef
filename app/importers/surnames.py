"""A surname means the full name that its note gave earlier, and not that surname's best-known bearer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.importers.outline import Entry

_WORD = r"[A-ZÀ-ÞĀ-Ž][^\W\d_A-Z][\w'’-]*"
_RUN = re.compile(rf"\b{_WORD}(?:(?: [a-z]{{2,3}}(?<=van|von| de| da| di))? {_WORD})*")


def with_introductions(entries: Iterable[Entry], title: str = "") -> Iterator[Entry]:
    """An entry that uses one gets the entry with the full name as its `previous`, unless it stands under that name."""
    introduced: dict[str, str] = {}
    for entry in entries:
        names = [re.sub("['’]s$", "", run) for run in _RUN.findall(entry.text)]
        in_full = {name.split()[-1] for name in names if " " in name}
        around = " ".join((title, *entry.headings, *entry.parents, entry.previous or ""))
        earlier = (introduced[name] for name in names if name in introduced and not (name in in_full or name in around))
        yield replace(entry, previous=next(earlier, entry.previous))
        introduced |= dict.fromkeys(in_full, entry.text)
