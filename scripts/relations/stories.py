"""Stories in which facts change: the model-labelled ones in stories/, and the labelled sets, in one form.

In a file, a story begins with `=== title`, a turn with `@ date speaker` and a note with `@ note name.md`. `⟦a1 …⟧` is
the first version of fact a, `⟦a2 …⟧` replaces it, and `⟦a2! …⟧` contradicts it without telling of a change. `⟦= …⟧`
is a standing fact, and `⟦> …⟧` somebody else's words. Whatever is not marked leaves all else true.
"""

import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from app.domain.context import Context
from app.domain.imports import Folder
from app.extraction.utterance import Utterance
from app.importers.vault import Vault
from scripts.labelled import rows
from scripts.relations import labelled_pairs

FOLDER = Path(__file__).with_name("stories")
_MARK = re.compile(r"⟦(=|>|[a-z]\d+!?) ?([^⟦⟧]*)⟧")


class Mark(NamedTuple):
    label: str
    text: str
    """Empty for the turn as a whole."""


@dataclass(frozen=True)
class Turn:
    utterance: Utterance
    marks: Sequence[Mark] = ()


@dataclass(frozen=True)
class Story:
    set: str
    id: str
    turns: Sequence[Turn]
    hints: Mapping[str, str] = field(default_factory=dict)
    """By fact, words that tell which claims are meant where whole turns are marked."""
    tells_changes: bool = True
    """False where the labels do not tell a change from a contradiction."""


def _at(moment: str) -> datetime:
    return datetime.fromisoformat(moment).replace(tzinfo=UTC)


def _note(name: str, text: str, marks: Sequence[Mark]) -> Iterator[Turn]:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, Path(name).name).resolve()).write_text(text, "utf-8")
        note = Vault(path).note(path, Folder(name=path.name, path=str(path)))
    left = list(marks)
    for draft in note.memories if note else ():
        own = [mark for mark in left if mark.text.replace("**", "") in draft.text.replace("**", "")]
        left = [mark for mark in left if mark not in own]
        yield Turn(Utterance(draft.text, _at(str(draft.at)), context=draft.context), own)


def _turn(text: str, at: str, speaker: str | None, marks: Sequence[Mark]) -> Turn:
    return Turn(Utterance(text, _at(at), speaker, "ai" if speaker == "assistant" else "user"), marks)


def marked_stories() -> Iterator[Story]:
    for path in sorted(FOLDER.glob("*.txt")):
        _, *parts = re.split(r"(?m)^=== (.+)\n", path.read_text("utf-8"))
        for number, (title, story) in enumerate(zip(parts[::2], parts[1::2], strict=True)):
            _, *pieces = re.split(r"(?m)^@ (note|\d{4}-\d\d-\d\d) (.+)\n", story)
            turns: list[Turn] = []
            for when, who, marked in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
                text, marks = _MARK.sub(r"\2", marked).strip(), [Mark(*each) for each in _MARK.findall(marked)]
                speaker = None if who == "user" and number % 2 else who  # Not every caller names one.
                turns += _note(who, text, marks) if when == "note" else [_turn(text, when, speaker, marks)]
            yield Story(path.stem, title, turns)


def _titled(said: labelled_pairs.Said) -> Utterance:
    title, _, text = said.text.rpartition(" › ")
    return Utterance(text, said.at.replace(tzinfo=UTC), context=Context(title=title) if title else None)


def _pair(name: str, case: labelled_pairs.Case, *, tells_changes: bool) -> Story:
    labels = {"conflict": ("a1", "a2!"), "duplicate": ("a1", "a1")}.get(case.expect, ())
    turns = [
        Turn(_titled(said), [Mark(labels[side], "")] if labels else ())
        for side, said in enumerate((case.first, case.second))
    ]
    return Story(name, case.first.text, turns, tells_changes=tells_changes)


def pairs(path: Path, name: str, half: int | None = None) -> list[Story]:
    cases = list(labelled_pairs.read_cases(path))
    return [_pair(name, case, tells_changes=name == "decode") for case in (cases if half is None else cases[half::2])]


def _asked(story: Mapping[str, Any], text: str) -> list[Mark]:
    """An ask whose answer has changed gives two versions of a fact."""
    marks = []
    for fact, ask in zip("abcdefghijklmnopqrstuvwxyz", story["asks"], strict=False):
        current = ask["has"][:1] if ask["lacks"] else ()
        marks += [Mark(f"{fact}{number}", piece) for number, piece in enumerate([*ask["lacks"], *current], 1)]
    return [mark for mark in marks if mark.text in text]


def asked_stories(data: Path, half: int) -> Iterator[Story]:
    for story in list(rows(data / "stories/cases.jsonl"))[half::2]:
        turns = [_turn(m["text"], m["at"], m["speaker"], _asked(story, m["text"])) for m in story.get("memories", ())]
        turns += (t for name, text in story.get("notes", {}).items() for t in _note(name, text, _asked(story, text)))
        yield Story("stories", story["id"], turns)


def chats(data: Path, name: str, half: int, most: int | None = None) -> Iterator[Story]:
    """Every second conversation. In `beam` the questions mark whole turns; elsewhere nothing is marked."""
    questions = list(rows(data / name / "questions.jsonl")) if name == "beam" else []
    turns = sorted(rows(data / name / "memories.jsonl"), key=lambda turn: turn["conversation"])
    for id_, own in [(id_, list(own)) for id_, own in groupby(turns, lambda turn: turn["conversation"])][half::2]:
        asked = dict(
            zip("abcdefghijklmnopqrstuvwxyz", (q for q in questions if q["conversation"] == id_), strict=False)
        )
        marks: dict[str, list[Mark]] = {turn["id"]: [] for turn in own}
        for fact, question in asked.items():
            for side, version in (("earlier", "1"), ("later", "2" if question["kind"] == "update" else "2!")):
                for turn_id in question[side]:
                    marks[turn_id].append(Mark(fact + version, ""))
        told = [_turn(turn["text"], turn["at"], turn["speaker"], marks[turn["id"]]) for turn in own[:most]]
        yield Story(name, id_, told, {fact: question["question"] for fact, question in asked.items()})
