"""From findings to judgements: a knowledge base's statements and texts each go to their own judge."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.judging.case import Case, Judged
from app.judging.passages.judge import PassageJudge
from app.judging.statements.judge import FactJudge


@dataclass(frozen=True)
class Cascade:
    facts: FactJudge
    passages: PassageJudge

    def judge(self, cases: Sequence[Case]) -> list[Judged]:
        judged = self.facts.judge([_only(case, facts=True) for case in cases])
        texts = {index: case for index, case in enumerate(_only(c, facts=False) for c in cases) if case.findings}
        if texts:
            for index, more in zip(texts, self.passages.judge(list(texts.values())), strict=True):
                judged[index] = Judged(judgements=(*judged[index].judgements, *more), parts=judged[index].parts)
        return judged


def _only(case: Case, *, facts: bool) -> Case:
    return case.model_copy(update={"findings": tuple(each for each in case.findings if bool(each.fact) == facts)})
