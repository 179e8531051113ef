"""Stories as the judge sees them: labelled pairs of the claims that extraction finds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from app.domain.text.terms import folded
from app.extraction.extractor import Extractor
from app.inference.embedder import Embedder
from app.judging.relations.lexicon import topic_words
from app.judging.relations.sameness import is_new_value, may_clash
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Pair
from app.memory.relate.pairs import NEAREST
from scripts.relations.stories import Mark, Story, Turn

Label = Literal["replaces", "contradicts", "repeats", "compatible", "unknown"]


@dataclass(frozen=True, eq=False)
class Told:
    statement: Statement
    turn: int
    labels: frozenset[str]
    """Of the marks that it says, or may say."""
    is_sure: bool
    """It was marked itself, and not just its turn."""


@dataclass(frozen=True, eq=False)
class Example:
    story: Story
    pair: Pair
    label: Label
    change: tuple[str, str] | None
    """The two versions, which several pairs may say."""


def _says(statement: Statement, mark: Mark) -> bool:
    """Of several claims in a sentence, the mark means those that have its words."""
    if not mark.text:
        return True
    text, (start, end) = statement.memory, statement.claim.span or (0, 0)
    first = text.find(mark.text)
    first, last = (first, first + len(mark.text)) if first >= 0 else (0, len(text))
    if min(end, last) - max(start, first) < 0.3 * min(end - start, last - first):
        return False
    marked = topic_words(folded(mark.text))
    is_whole = statement.clause == statement.sentence
    return is_whole or len(marked & statement.own_words) >= 0.5 * min(len(marked), len(statement.own_words))


def told(stories: Sequence[Story], extractor: Extractor, embedder: Embedder) -> Iterator[list[Told]]:
    turns: list[Turn] = [turn for story in stories for turn in story.turns]
    found = extractor.extract([turn.utterance for turn in turns])
    vectors, claims = iter(embedder([claim.text for own in found for claim in own])), iter(found)
    for story in stories:
        every = []
        for number, turn in enumerate(story.turns):
            said = turn.utterance
            for claim in next(claims):
                given = (claim, said.at, said.text, said.speaker, None, said.context, said.origin)
                statement = Statement(*given, vector=next(vectors))
                marks = [mark for mark in turn.marks if _says(statement, mark)]
                every.append(Told(statement, number, frozenset(m.label for m in marks), all(m.text for m in marks)))
        yield every


def _labelled(story: Story, earlier: Told, later: Told) -> Example:
    pair = Pair(earlier.statement, later.statement)
    for old, new in sorted((old, new) for old in earlier.labels for new in later.labels if old[0] == new[0]):
        if old[0].isalpha() and int(old[1:].rstrip("!")) < int(new[1:].rstrip("!")):
            return Example(story, pair, "contradicts" if new.endswith("!") else "replaces", (old, new))
    shared = {each[0] for each in earlier.labels} & {each[0] for each in later.labels} - {"=", ">"}
    if shared:
        return Example(story, pair, "repeats" if earlier.labels & later.labels - {"="} else "unknown", None)
    # Whose words they are is decided apart, and so is a key's new value, which the stories do not always mark.
    is_apart = ">" in earlier.labels | later.labels or is_new_value(pair)
    return Example(story, pair, "unknown" if is_apart else "compatible", None)


def examples(story: Story, claims: Sequence[Told]) -> list[Example]:
    """Each claim with the nearest of those before it."""
    found: list[Example] = []
    loose: dict[tuple[str, str], list[Example]] = defaultdict(list)
    changes = defaultdict(set)
    for later in claims:
        before = [each for each in claims if each.turn < later.turn]
        before.sort(key=lambda each: -float(each.statement.vector @ later.statement.vector))
        for earlier in before[:NEAREST]:
            example = _labelled(story, earlier, later)
            if example.change:
                changes[id(earlier.statement)].add(later.statement.memory)
            if may_clash(example.pair):
                (loose[example.change] if example.change and not later.is_sure else found).append(example)
    # Where only turns are marked, the likeliest pair stands for them.
    for (old, _), own in loose.items():
        hint = topic_words(folded(story.hints.get(old[0], "")))
        best = max(own, key=lambda each: each.pair.similarity + 0.15 * _hinted(each.pair, hint))
        found += [each if each is best else Example(story, each.pair, "unknown", each.change) for each in own]
    # A clause is read with those around it, so one beside a change shows that change too.
    return [
        Example(story, each.pair, "unknown", None)
        if each.label == "compatible" and each.pair.later.memory in changes[id(each.pair.earlier)]
        else each
        for each in found
    ]


def _hinted(pair: Pair, hint: frozenset[str]) -> int:
    return min(len(hint & pair.earlier.own_words), len(hint & pair.later.own_words))
