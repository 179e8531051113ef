"""The sentences of a long memory that bear on a question."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from app.domain.claims import Span
from app.domain.memories import Memory
from app.domain.text.terms import terms
from app.extraction.prose import split_sentences
from app.memory.recall.question import Question
from app.memory.recall.standing import Standing
from app.store.recall import Rival

_SHORT = 240
"""In bytes, so that it is about as much in Chinese. A memory no longer than this is given whole."""
_LONGEST = 420
_NEARLY = 0.75
"""A sentence is given where it scores this share of the best."""
_CODE = re.compile(r"^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)", re.MULTILINE | re.DOTALL)
_LEAD = re.compile(r"\A[^\n]{1,100}?(?:[:：](?=\s)|(?=\n\n))")


def is_long(memory: Memory) -> bool:
    return len(memory.current.text.encode()) > _SHORT and not (memory.context and memory.context.columns)


def cut_to(memory: Memory, spans: Sequence[Span]) -> Memory:
    """With the line that introduces them, as "Here is Odile's e-mail:" does."""
    text, pieces, edge = memory.current.text, [], 0
    lead = _LEAD.match(text) if memory.origin != "ai" else None
    for start, end in sorted([*spans, *([lead.span()] if lead else [])]):
        if end > edge:
            pieces += ["…"] * bool(re.search(r"\w", text[edge:start])) + [text[max(start, edge) : end].strip()]
            edge = end
    pieces += ["…"] * bool(re.search(r"\w", text[edge:]))
    return memory.model_copy(update={"current_text": " ".join(pieces)})


def spans_of(memory: Memory, sentences: Sequence[str]) -> list[Span]:
    """Where they stand in what is current of it."""
    text = memory.current.text
    return [(start, start + len(each)) for each in sentences if each and (start := text.find(each)) >= 0]


@dataclass(frozen=True)
class Excerpts:
    question: Question
    meanings: Mapping[str, Mapping[str, float]]
    """By memory, how near to the question the words of each claim are."""

    def of(self, standing: Standing) -> Standing:
        """A dispute is told only where the words in dispute are."""
        memory = self._cut(standing.memory)
        is_whole = memory is standing.memory
        rivals = [
            _disputing(each) for each in standing.rivals if is_whole or _share(each.disputed, memory.current.text)
        ]
        successor = standing.successor and self._cut(standing.successor)
        return replace(standing, memory=memory, rivals=rivals, successor=successor, is_excerpt=not is_whole)

    def _cut(self, memory: Memory) -> Memory:
        if not is_long(memory):
            return memory
        text = memory.current.text
        prose = [each.span for each in split_sentences(text)]
        code = [
            line.span() for block in _CODE.finditer(text) for line in re.compile(r"\S.*").finditer(text, *block.span())
        ]
        held = {span: self._terms(text[slice(*span)]) for span in (*prose, *code)}
        # Code is given only where it alone has words of the question.
        spans = prose if any(held[span] for span in prose) else [span for span in code if held[span]] or prose
        scores = self._scores(memory, {span: held[span] for span in spans})
        best, chosen, size = max(scores.values(), default=0.0), list[Span](), 0
        for span in sorted(scores, key=lambda span: -scores[span]):
            size += len(text[slice(*span)].encode())
            if chosen and (scores[span] < _NEARLY * best or size > _LONGEST):
                break
            chosen.append(span)
        return cut_to(memory, chosen) if chosen else memory

    def _terms(self, text: str) -> set[str]:
        return {self.question.terms[term] for term in terms(text) if term in self.question.terms}

    def _scores(self, memory: Memory, held: Mapping[Span, set[str]]) -> dict[Span, float]:
        """A word that stands in every sentence tells none from the others."""
        counts = Counter(term for own in held.values() for term in own)
        weights = {term: 1 / math.sqrt(count) for term, count in counts.items()}
        total, meanings, text = 1 + sum(weights.values()), self.meanings.get(memory.id, {}), memory.current.text
        return {
            span: sum(weights[term] for term in own) / total
            + max((near for words, near in meanings.items() if _share(words, text[slice(*span)])), default=0.0)
            for span, own in held.items()
        }


def _share(words: str, text: str) -> bool:
    return words in text or text.strip("… ") in words


def _disputing(rival: Rival) -> Rival:
    spans = spans_of(rival.memory, [rival.disputing]) if is_long(rival.memory) else []
    return rival._replace(memory=cut_to(rival.memory, spans)) if spans else rival
