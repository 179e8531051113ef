"""What an import sends, and what the graph keeps of it so that the next one takes only what changed."""

from pydantic import ConfigDict, Field

from app.domain.identity import digest
from app.domain.limits import Address, Label
from app.domain.memories import Draft, GivenOrigin
from app.domain.model import Model

NOTE_PARAGRAPHS = 20_000


class Folder(Model):
    """A vault or a folder of notes, with the options of its last import."""

    model_config = ConfigDict(extra="forbid")

    name: Address
    path: Address
    exclude: tuple[Address, ...] = Field(default=(), max_length=1000)
    origin: GivenOrigin = "user"
    speaker: Label | None = None
    encoding: Label = "utf-8-sig"
    watch: bool = False
    """The worker reads it again before each sweep."""


class NoteState(Model):
    id: str
    content: str
    """Differs when anything about the note does."""
    words: str
    """Survives a rename."""


class Note(Model):
    model_config = ConfigDict(extra="forbid")

    name: Address
    """The vault's name and the note's path in it."""
    memories: list[Draft] = Field(max_length=NOTE_PARAGRAPHS)
    dated: bool = False
    """Its date is written in it. Otherwise `at` is only when the file was saved."""
    url: Address | None = None
    """The page that it was clipped from, which cannot vouch for it."""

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
