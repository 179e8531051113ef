"""From findings to judgements: statements of a knowledge base by rule, and texts by the NLI model."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.domain.evidence import Judgement
from app.judging.case import Case
from app.judging.facts import FactJudge
from app.judging.passages import PassageJudge


@dataclass(frozen=True)
class Cascade:
    facts: FactJudge
    passages: PassageJudge

    def judge(self, cases: Sequence[Case]) -> list[list[Judgement]]:
        judged = [self.facts.judge(case) if case.findings else [] for case in (_only(c, facts=True) for c in cases)]
        texts = {index: case for index, case in enumerate(_only(c, facts=False) for c in cases) if case.findings}
        if texts:
            for index, judgements in zip(texts, self.passages.judge(list(texts.values())), strict=True):
                judged[index] += judgements
        return judged


def _only(case: Case, *, facts: bool) -> Case:
    return case.model_copy(update={"findings": tuple(each for each in case.findings if bool(each.fact) == facts)})
