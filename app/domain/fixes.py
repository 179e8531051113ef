"""A line of a note beside what its memory says by now."""

from typing import Literal

from app.domain.imports import Folder
from app.domain.memories import Memory
from app.domain.model import Model

FixState = Literal["wrong", "undone", "mended"]


class Fix(Model):
    memory_id: str
    """The memory that was read from the line."""
    state: FixState
    """`wrong`: the note lacks the correction. `undone`: it has one that was undone since. `mended`: it is in step."""
    note: str
    line: int
    folder: Folder | None
    """Null where the place of its file is not known."""
    written: Memory
    """Has the words that stand in the note."""
    wanted: Memory | None
    """Has the words to write there: for a mended line, those that undo it. Null where only its writer can mend it."""
