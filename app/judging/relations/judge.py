"""Puts what the rules suspect to the models, with as few pairs as will do."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from app.domain.terms import has_han
from app.inference.embedder import Vectors
from app.inference.nli import Inference
from app.judging.relations.rules import suspect
from app.judging.relations.suspicion import Pair, Reading, Suspicion

Infer = Callable[[Sequence[tuple[str, str]]], list[Inference]]
READINGS_PER_MEMORY = 6
_Read = dict[tuple[str, str], Inference]


@dataclass(frozen=True)
class RelationJudge:
    embed: Callable[[Sequence[str]], Vectors]
    english: Infer
    multilingual: Infer

    def judge(self, pairs: Sequence[tuple[Hashable, Pair]]) -> list[Suspicion | None]:
        """The confirmed suspicion of each pair, which comes with the memory whose allowance of NLI it uses."""
        open_ = self._with_likenesses([suspect(pair) for _, pair in pairs])
        order = sorted((index for index, found in enumerate(open_) if found), key=lambda i: -pairs[i][1].similarity)
        read: _Read = {}
        spent: Counter[Hashable] = Counter()
        while True:
            wanted: dict[tuple[str, str], None] = {}
            for index in order:
                memory = pairs[index][0]
                reading = _next_reading(open_[index], read)
                if reading and reading[:2] not in wanted and spent[memory] < READINGS_PER_MEMORY:
                    wanted[reading.premise, reading.hypothesis] = None
                    spent[memory] += 1
            if not wanted:
                return [next((s for s in found if all(_holds(r, read) for r in s.readings)), None) for found in open_]
            for is_chinese, infer in ((False, self.english), (True, self.multilingual)):
                if some := [texts for texts in wanted if has_han("".join(texts)) == is_chinese]:
                    read.update(zip(some, infer(some), strict=True))

    def _with_likenesses(self, suspected: list[list[Suspicion]]) -> list[list[Suspicion]]:
        likenesses = [each for found in suspected for suspicion in found for each in suspicion.likenesses]
        phrases = list(dict.fromkeys(phrase for each in likenesses for phrase in (each.one, each.other)))
        vectors = dict(zip(phrases, self.embed(phrases), strict=True)) if phrases else {}
        met = {each for each in likenesses if each.at_least <= vectors[each.one] @ vectors[each.other] <= each.at_most}
        return [[suspicion for suspicion in found if met.issuperset(suspicion.likenesses)] for found in suspected]


def _holds(reading: Reading, read: _Read) -> bool:
    inference = read.get((reading.premise, reading.hypothesis))
    return inference is not None and getattr(inference, reading.label) >= reading.at_least


def _next_reading(suspicions: Sequence[Suspicion], read: _Read) -> Reading | None:
    """What the first suspicion that is not yet refuted still waits for."""
    for suspicion in suspicions:
        unmet = [reading for reading in suspicion.readings if not _holds(reading, read)]
        if all(reading[:2] not in read for reading in unmet):
            return next(iter(unmet), None)
    return None
