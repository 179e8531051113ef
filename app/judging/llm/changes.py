"""Puts two of the user's claims to an LLM, where the local models are unsure. A failure leaves the local result."""

from dataclasses import dataclass
from typing import Literal

from app.domain.model import Model
from app.domain.text.terms import folded
from app.inference.gated_llm import GatedLlm
from app.inference.llm_errors import LlmError
from app.inference.llm_protocol import Answer, Prompt
from app.judging.relations.judge import AT_ODDS, CHANGED
from app.judging.relations.statement import Statement
from app.judging.relations.suspicion import Pair, Suspicion

_AROUND = 400


class Side(Model):
    claim: str
    passage: str
    speaker: str | None
    date: str


class Sides(Model):
    earlier: Side
    later: Side


class Bearing(Answer):
    quote: str
    same_thing: bool
    relation: Literal["replaces", "contradicts", "compatible", "unsure"]


COMPARE = Prompt(
    'Compare two claims from one person\'s memories. Reply with "quote" (the words of the later passage that decide '
    'it, copied exactly, or ""), "same_thing" (true only if both give the same attribute of the same thing) and '
    '"relation": "replaces" if the later says what holds now instead, "contradicts" if both cannot be true and '
    'nothing tells of a change, "compatible" if both can hold, as with a plan, a past event, a second item or '
    'somebody else\'s words, else "unsure".',
    Bearing,
)


def _side(statement: Statement) -> Side:
    passage, day = statement.around(_AROUND), statement.at.date().isoformat()
    return Side(claim=statement.claim.text, passage=passage, speaker=statement.speaker, date=day)


@dataclass(frozen=True)
class LlmReferee:
    llm: GatedLlm
    model: str

    def __call__(self, pair: Pair, local: Suspicion | None) -> Suspicion | None:
        if self.llm.is_remote(self.model):  # The gate clears no passage of a memory.
            return local
        sides = Sides(earlier=_side(pair.earlier), later=_side(pair.later))
        with self.llm.falling_back("compare two memories"):
            answer = self.llm.ask(self.model, COMPARE, sides, None)
            if answer.relation == "compatible" or not answer.same_thing:
                return None
            if answer.relation != "unsure":
                if not answer.quote.strip() or folded(answer.quote.strip()) not in folded(sides.later.passage):
                    raise LlmError("its quote is not in the memory")
                return CHANGED if answer.relation == "replaces" else AT_ODDS
        return local
