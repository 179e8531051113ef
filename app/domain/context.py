"""What stands around a text, and gives it its meaning."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from app.domain.model import Model

LINE_CHARACTERS = 500
MOST_LINES = 50
CELL_BREAK = " | "
"""Between the cells of a table's row, in a memory's text."""

Line = Annotated[str, StringConstraints(max_length=LINE_CHARACTERS)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MOST_LINES)]


class Context(Model):
    model_config = ConfigDict(extra="forbid")

    title: Line | None = None
    """Of its note, page or meeting."""
    aliases: Lines = ()
    """Other names for what the title names."""
    headings: Lines = ()
    """Those above it, the outermost first."""
    parents: Lines = ()
    """The bullets that it is nested in, or the line that leads into its list; the outermost first."""
    columns: Lines = ()
    """A table's heads. The text is then one row, with " | " between its cells."""
    task: Literal["open", "done", "cancelled"] | None = None
    previous: Line | None = None
    """The turn that it answers."""
