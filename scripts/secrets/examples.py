"""Labelled sentences. A secret stands between ⟦ and ⟧, and ` >> ` parts what leads into a text from the text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from app.domain.claims import Span
from app.domain.text.sentences import sentence_spans
from app.domain.text.terms import HAN
from scripts.labelled import rows
from scripts.secrets.values import VALUES

FOLDER = Path(__file__).parent
_LEADS = " >> "
_CHOICE = re.compile(r"<([^<>]*)>")
_SLOT = re.compile(r"\{(\w+)\}")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*")
_HAN_WORD = re.compile(f"[{HAN}]{{2}}")
_ORDINARY = (
    "locomo/memories",
    "realtalk/memories",
    "cfever/claims",
    "fool_me_twice/claims",
    "factcheck_bench/documents",
)


class Example(NamedTuple):
    lead: str
    text: str
    secrets: list[Span]


def example(line: str) -> Example:
    lead, _, marked = line.replace("\\n", "\n").rpartition(_LEADS)
    parts = re.split("[⟦⟧]", marked)
    ends = [len("".join(parts[: place + 1])) for place in range(len(parts))]
    return Example(lead, "".join(parts), list(zip(ends[:-1:2], ends[1::2], strict=True)))


def lines_of(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text("utf-8").splitlines() if line and not line.startswith("# ")]


def ordinary(data: Path) -> tuple[list[str], list[str]]:
    """Sentences of chats, claims and answers: those of each set's first half to fit on, and the others to measure."""
    halves: tuple[list[str], list[str]] = [], []
    for name in _ORDINARY:
        texts = [row["text"] for row in rows(data / f"{name}.jsonl")]
        for place, text in enumerate(texts):
            halves[2 * place >= len(texts)].extend(text[slice(*span)] for span in sentence_spans(text, 240))
    return halves


def encyclopaedic(data: Path) -> tuple[list[str], list[str]]:
    """More sentences to fit on, with many names and figures; and names to serve as titles and values in notes."""
    passages = [row for name in ("fool_me_twice", "cfever") for row in rows(data / name / "passages.jsonl")]
    sentences = [row["text"][slice(*span)] for row in passages for span in sentence_spans(row["text"], 140)]
    names = {row["title"] for row in passages} | {name for each in sentences for name in _NAME.findall(each)}
    return Random(0).sample(sentences, len(sentences)), sorted(names)


class Patterns:
    def __init__(self, sentences: Sequence[str], titles: Sequence[str]) -> None:
        self._random, self._sentences, self._titles = Random(0), sentences, titles
        self._han = sorted({word for each in sentences for word in _HAN_WORD.findall(each)})
        self.groups: dict[str, list[str]] = defaultdict(list)
        group = ""
        for line in lines_of("patterns.txt"):
            if line.startswith("= "):
                group = line[2:]
            else:
                self.groups[group].append(line)

    def examples(self, pattern: str, count: int) -> list[Example]:
        self._random.seed(pattern)
        return [example(self._filled(pattern)) for _ in range(count)]

    def _filled(self, pattern: str) -> str:
        pattern = pattern.replace(" >>", " »»")
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda found: self._random.choice(found[1].split("|")), pattern)
        return _SLOT.sub(lambda found: self._slot(found[1]), pattern).replace(" »»", " >>")

    def _slot(self, name: str) -> str:
        if name in self.groups:
            return self._filled(self._random.choice(self.groups[name]))
        if name == "ordinary":
            return self._random.choice(self._sentences)
        if name == "title":
            return self._random.choice(self._titles)
        if name == "fragment":
            words = self._random.choice(self._sentences).split()
            return " ".join(words[self._random.randrange(len(words)) :][: self._random.randint(2, 7)])
        if name == "han":
            return str(self._random.choice(self._han))
        value: str = VALUES[name.lower()](self._random)
        return f"⟦{value}⟧" if name.isupper() else value
