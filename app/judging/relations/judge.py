"""Puts what the rules suspect to the model, with as few readings as will do."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from app.inference.nli import Inference
from app.judging.relations.clash import Texts
from app.judging.relations.restating import restatements
from app.judging.relations.rules import by_rule
from app.judging.relations.screening import worth_reading
from app.judging.relations.suspicion import Clash, Pair, Reading, Suspicion

READINGS_PER_MEMORY = 8
_PRECEDENCE = ("restates", "excepts", "replaces", "conflicts", "details", "generalises")
_Key = tuple[type, str, str]
_Read = dict[_Key, float]


@dataclass(frozen=True)
class RelationJudge:
    infer: Callable[[Sequence[Texts]], list[Inference]]
    clash: Callable[[Sequence[Texts]], list[float]]

    def judge(self, groups: Sequence[Sequence[Pair]]) -> list[list[Suspicion | None]]:
        """The confirmed suspicion of each pair. A group holds the pairs of one new memory."""
        suspected = [_suspected(pairs) for pairs in groups]
        orders = [sorted(range(len(pairs)), key=lambda index: -pairs[index].similarity) for pairs in groups]
        read: _Read = {}
        spent: dict[int, set[Hashable]] = defaultdict(set)
        while True:
            wanted: dict[_Key, None] = {}
            for group, order in enumerate(orders):
                for index in order:
                    key = _next_reading(suspected[group][index], read)
                    if key and (key in spent[group] or len(spent[group]) < READINGS_PER_MEMORY):
                        wanted[key] = None
                        spent[group].add(key)
            if not wanted:
                return [[_confirmed(found, read) for found in group] for group in suspected]
            read |= self._read(list(wanted))

    def _read(self, keys: Sequence[_Key]) -> _Read:
        clashes, entailments = ([key for key in keys if (key[0] is Clash) == is_clash] for is_clash in (True, False))
        read: _Read = {}
        if clashes:
            read.update(zip(clashes, self.clash([key[1:] for key in clashes]), strict=True))
        if entailments:
            inferences = self.infer([key[1:] for key in entailments])
            read.update(zip(entailments, (each.entailment for each in inferences), strict=True))
        return read


def _suspected(pairs: Sequence[Pair]) -> list[list[Suspicion]]:
    """For each pair, in order: the first that the model confirms holds."""
    agreeing, screened = restatements(pairs), worth_reading(pairs)
    found = [agreeing.get(pair, []) + by_rule(pair) + screened.get(pair, []) for pair in pairs]
    return [sorted(each, key=lambda suspicion: _PRECEDENCE.index(suspicion.relation)) for each in found]


def _key(reading: Reading) -> _Key:
    return type(reading), reading[0], reading[1]


def _holds(reading: Reading, read: _Read) -> bool:
    return read.get(_key(reading), -1.0) >= reading.at_least


def _confirmed(suspicions: Sequence[Suspicion], read: _Read) -> Suspicion | None:
    return next((each for each in suspicions if all(_holds(reading, read) for reading in each.readings)), None)


def _next_reading(suspicions: Sequence[Suspicion], read: _Read) -> _Key | None:
    """What the first suspicion that is not yet refuted still waits for."""
    for suspicion in suspicions:
        unmet = [_key(reading) for reading in suspicion.readings if not _holds(reading, read)]
        if not any(key in read for key in unmet):
            return next(iter(unmet), None)
    return None
