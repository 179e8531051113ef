"""A parsed sentence in which each name, date and amount is one word.

The parser sees a plain stand-in for each, and nothing of what is in brackets.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from app.domain.claims import Span
from app.domain.dates import find_dates
from app.domain.quantities import find_quantities
from app.domain.values import Date, Name, Quantity, Value
from app.extraction.discourse import Referent
from app.extraction.english.names import NameFinder, category
from app.extraction.lexicon import english
from app.extraction.pipelines import BATCH
from app.extraction.sentences import Sentence

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BRACKETS = re.compile(r"(?<=\S)(?: ?\((?:[^()]|\([^()]*\))*\))+")


@dataclass(eq=False)
class Word:
    text: str
    start: int = -1
    end: int = -1
    spaced: bool = True
    """A space precedes it."""
    value: Value | None = None
    aside: str = ""
    """The brackets that follow it."""
    description: str = ""
    """The words that introduce a name: "The film "."""
    lemma: str = ""
    pos: str = ""
    tag: str = ""
    dep: str = ""
    head: "Word | None" = field(default=None, repr=False)
    children: "list[Word]" = field(default_factory=list, repr=False)
    referent: Referent | None = None
    """What a pronoun stands for."""

    @property
    def lower(self) -> str:
        return self.text.lower()

    @property
    def is_name(self) -> bool:
        return isinstance(self.value, Name)

    def child(self, *deps: str) -> "Word | None":
        return next((child for child in self.children if child.dep in deps), None)

    def subtree(self) -> "list[Word]":
        words = [self]
        for word in words:
            words.extend(word.children)
        return sorted(words, key=lambda word: word.start)


def parse(nlp: "Language", sentences: Sequence[tuple[Sentence, datetime]]) -> Iterator[list[Word]]:
    from spacy.tokens import Doc

    tagged = nlp.pipe((sentence.text for sentence, _ in sentences), batch_size=BATCH, disable=["parser", "lemmatizer"])
    worded = [_words(doc, *given) for doc, given in zip(tagged, sentences, strict=True)]
    masks = [[(word, part) for word in words for part in _stand_in(word)] for words in worded]
    docs = (
        Doc(
            nlp.vocab,
            words=[part for _, part in mask],
            spaces=[following.spaced or following is word for (word, _), (following, _) in zip(mask, mask[1:] + mask[:1], strict=True)],
            sent_starts=[index == 0 for index in range(len(mask))],
        )
        for mask in masks
    )
    for doc, mask, words in zip(nlp.pipe(docs, batch_size=BATCH, disable=["ner"]), masks, worded, strict=True):
        _attach(doc, [word for word, _ in mask])
        yield words


def _words(doc: "Doc", sentence: Sentence, at: datetime) -> list[Word]:
    text = sentence.text
    asides = {match.start(): match for match in _BRACKETS.finditer(text)}
    hidden = {index for match in asides.values() for index in range(*match.span())}
    values = _values(doc, sentence, at, hidden)
    words: list[Word] = []
    done = 0
    for token in doc:
        start = max(token.idx, done)
        end, value = values.get(start, (token.idx + len(token), None))
        if start >= end:
            continue
        end = next((index for index in range(start + 1, end) if index in asides), end)
        aside = asides[end][0] if end in asides else ""
        words.append(Word(text[start:end], start, end, text[start - 1 : start] == " ", value, aside))
        done = end + len(aside)
    return _with_descriptions(words)


def _with_descriptions(words: list[Word]) -> list[Word]:
    """ "The 1999 film X" at the start of a sentence is one word, since the parser takes "film" for its subject."""
    index = next((index for index, word in enumerate(words[:6]) if word.is_name and index > 1), 0)
    before = words[:index]
    if not index or before[0].lower != "the" or category(before[-1].text) == "other" or not before[-1].text.islower():
        return words
    if any(word.lower in english("title_joiners") or word.is_name for word in before[1:] if word.text != "-"):
        return words
    words[index].description = "".join(" " * word.spaced + word.text for word in before) + " "
    return words[index:]


def _values(doc: "Doc", sentence: Sentence, at: datetime, hidden: set[int]) -> dict[int, tuple[int, Value]]:
    text = sentence.text
    verb = next((token for token in doc if token.tag_ in ("VBD", "VBZ", "VBP", "MD")), None)
    past = verb is not None and verb.tag_ == "VBD"
    dates = find_dates(text, at, "past" if past else "future" if verb is not None and verb.lower_ in ("will", "'ll") else "present")
    amounts = find_quantities(text)
    # A bare number may belong to a name: "Apollo 11", "Blade Runner 2049".
    firm = [span for span, date in dates if not date.text.isdigit()] + [span for span, amount in amounts if amount.unit and not amount.text[0].isupper() and not re.search(r"[a-z] [A-Z]|\d [A-Z][a-z]", amount.text)]
    names = NameFinder(doc, hidden | {index for span in firm for index in range(*span)}, sentence.links).find()
    found: list[tuple[Span, Value]] = [*names, *dates, *amounts]
    values, taken = {}, set(hidden)
    for (start, end), value in found:
        if taken.isdisjoint(range(start, end)):
            taken.update(range(start, end))
            values[start] = (end, value)
    return values


def _stand_in(word: Word) -> list[str]:
    value = word.value
    if isinstance(value, Name):
        return [{"person": "Smith", "place": "London"}.get(value.type, "Microsoft")]
    if isinstance(value, Quantity):
        return ["20", "percent" if value.unit == "percent" else "miles"] if value.unit else ["20"]
    if not isinstance(value, Date):
        return [word.text]
    if value.relative and not word.text.endswith("day") or word.lower.startswith(("last", "next", "this")):
        return ["yesterday"]
    if value.relative:
        return [word.text.split()[-1]]
    return {"day": ["Monday"], "month": ["March"], "year": ["1999"], "decade": ["1990s"]}.get(value.precision, ["19th", "century"])


def _attach(doc: "Doc", owners: list[Word]) -> None:
    """A word of several tokens takes its place in the tree from the one nearest the root."""
    depths = [sum(1 for _ in token.ancestors) for token in doc]
    for index in sorted(range(len(doc)), key=depths.__getitem__):
        token, word = doc[index], owners[index]
        if word.dep:
            continue
        word.lemma = word.lower if word.value else token.lemma_.lower()
        word.pos, word.tag, word.dep = token.pos_, token.tag_, token.dep_ or "dep"
        if token.head.i != index:
            word.head = owners[token.head.i]
    for word in dict.fromkeys(owners):
        if word.head:
            word.head.children.append(word)
