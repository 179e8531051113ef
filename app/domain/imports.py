"""What an import sends, and what the graph keeps of it so that the next one takes only what changed."""

from typing import Literal, Self

from pydantic import ConfigDict, Field, NonNegativeInt, PositiveInt, model_validator

from app.domain.identity import digest
from app.domain.limits import Address, Label, Text
from app.domain.memories import Draft, GivenOrigin
from app.domain.model import Model

NOTE_PARAGRAPHS = 20_000
DateOrder = Literal["dmy", "mdy"]


class Folder(Model):
    """A vault or a folder of notes, with the options of its last import."""

    model_config = ConfigDict(extra="forbid")

    name: Address
    path: Address
    exclude: tuple[Address, ...] = Field(default=(), max_length=1000)
    origin: GivenOrigin = "user"
    speaker: Label | None = None
    encoding: Label = "utf-8-sig"
    dates: DateOrder | None = None
    """How its names mean 01-02-2026."""
    watch: bool = False
    """The worker reads it again before each sweep."""
    fix: bool = False
    """Each correction that the user accepts is written into its note, and each undo of one."""


class NoteState(Model):
    id: str
    content: str
    """Differs when anything about the note does."""
    words: str
    """Survives a rename."""


class Whole(Model):
    """A paragraph that gives several memories. One that was imported unsplit, and ruled on or forgotten, stays so."""

    model_config = ConfigDict(extra="forbid")

    text: Text
    line: PositiveInt
    parts: list[NonNegativeInt] = Field(min_length=1, max_length=NOTE_PARAGRAPHS)
    """Places in the note's `memories`."""


class Note(Model):
    model_config = ConfigDict(extra="forbid")

    name: Address
    """The vault's name and the note's path in it."""
    memories: list[Draft] = Field(max_length=NOTE_PARAGRAPHS)
    wholes: list[Whole] = Field(default=[], max_length=NOTE_PARAGRAPHS)
    dated: bool = False
    """Its date is written in it. Otherwise `at` is only when the file was saved."""
    url: Address | None = None
    """The page that it was clipped from, which cannot vouch for it."""

    @model_validator(mode="after")
    def _parts_are_memories(self) -> Self:
        if any(max(whole.parts) >= len(self.memories) for whole in self.wholes):
            raise ValueError("each of a whole's `parts` must be a place in `memories`")
        return self

    def state(self, folder: str) -> NoteState:
        drafts = [draft.model_dump(exclude=None if self.dated else {"at"}) for draft in self.memories]
        words = digest([draft.text for draft in self.memories])
        return NoteState(id=note_id(folder, self.name), content=digest(drafts, self.url), words=words)


class Receipt(Model):
    """Proof that an item was imported. It holds digests alone, so it can outlive a memory that was forgotten."""

    id: str
    key: str
    """Equal for a paragraph that has moved to another note."""
    memory_id: str
    note_id: str | None = None
    tags: str | None = None
    """A digest of the note's tags. While they stay the same, tags given by other means are left alone."""
    says: str | None = None
    """The correction of its memory whose words the note has taken."""


class Imported(Model):
    """Numbers of memories."""

    added: int = 0
    edited: int = 0
    retracted: int = 0
    unchanged: int = 0
    forgotten: int = 0
    """Imported before and forgotten since, so left out."""

    def __add__(self, other: "Imported") -> "Imported":
        return Imported(**{name: count + getattr(other, name) for name, count in self})


def note_id(folder: str, note: str) -> str:
    return digest(folder, note)
