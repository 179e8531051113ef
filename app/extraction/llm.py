"""The LLM's first stage: split a sentence that no rule could structure, and write search queries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.domain.claims import Claim
from app.domain.model import Model
from app.domain.text.dates.in_prose import find_dates
from app.domain.text.quantities import find_quantities
from app.domain.text.terms import folded, has_han, terms
from app.domain.text.word_lists import content_terms
from app.domain.values import Name, Phrase, Value
from app.inference.gated_llm import GatedLlm
from app.inference.llm_errors import LlmError
from app.inference.llm_protocol import Answer, Prompt
from retrievers.contract import Query

_MOST_PARTS = 8
_LONGEST_QUERY = 200
_NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|none|cannot)\b|n['’]t\b|[不没沒未非]", re.IGNORECASE)


class Sentence(Model):
    sentence: str


class Part(Answer):
    text: str
    subject: str
    attribute: str
    value: str


class Decomposition(Answer):
    claims: list[Part]


class Search(Answer):
    query: str


DECOMPOSE = Prompt(
    "Split the sentence into the separate facts that it asserts. Keep its own words and its language, and add "
    'nothing. Reply with "claims", a list in which each has "text" (a short sentence that can be read alone), '
    '"subject" (the name of what it is about), "attribute" (what is said of it, such as "born in") and "value".',
    Decomposition,
)
WRITE_QUERY = Prompt(
    'Write a web search that would find out whether the sentence is true. Reply with "query": a few keywords in the '
    "sentence's language that name its subject and the attribute in question. Leave out the date, number or name "
    "that it gives as the value, so that the search can find a different one.",
    Search,
)


def decomposed(whole: Claim, answer: Decomposition) -> list[Claim]:
    """The claim with a structure, or the claim and then its parts. It stays, so that no omission can verify it."""
    parts = answer.claims
    if not 0 < len(parts) <= _MOST_PARTS or not _is_grounded(whole.text, parts):
        raise LlmError("its claims said something that the sentence does not")
    if len(parts) == 1:
        # A structure that covers half of the sentence would let that half verify all of it.
        covered = content_terms(f"{parts[0].subject} {parts[0].attribute} {parts[0].value}")
        return [_structured(whole, whole.text, parts[0]) if _words(content_terms(whole.text)) <= covered else whole]
    return [whole, *(_structured(whole, part.text.strip(), part) for part in parts if part.text.strip() != whole.text)]


def checked_query(claim: Claim, answer: Search) -> str:
    query = " ".join(answer.query.split())
    if len(query) > _LONGEST_QUERY or not content_terms(query) & content_terms(claim.text):
        raise LlmError("its search query was not about the claim")
    if claim.object and claim.object.kind != "phrase" and _holds(query, claim.object.text):
        raise LlmError("its search query held the value in doubt")
    return query


def _words(found: frozenset[str]) -> frozenset[str]:
    """Without pairs of Chinese characters, which any reordering changes."""
    return frozenset(term for term in found if len(term) == 1 or not has_han(term))


def _holds(text: str, piece: str) -> bool:
    if has_han(piece):
        return folded(piece) in folded(text)
    return bool(terms(piece)) and f" {' '.join(terms(piece))} " in f" {' '.join(terms(text))} "


def _is_grounded(sentence: str, parts: Sequence[Part]) -> bool:
    """No new word, no value from elsewhere, and no negation gained or lost."""
    given = frozenset(terms(sentence))
    return all(
        _words(content_terms(part.text)) <= given
        and _holds(sentence, part.subject)
        and _holds(sentence, part.value)
        and _holds(part.text, part.value)
        for part in parts
    ) and bool(_NEGATION.search(sentence)) == any(_NEGATION.search(part.text) for part in parts)


def _value(text: str) -> Value:
    for found in (find_dates(text), find_quantities(text)):
        if len(found) == 1:
            return found[0][1]
    return Name(text=text) if text[0].isupper() else Phrase(text=text)


def _structured(whole: Claim, text: str, part: Part) -> Claim:
    # The kind and the names' types stay the rules' own: the privacy gate decides by them.
    mentions = tuple(mention for mention in whole.mentions if _holds(text, mention.name))
    structure = {
        "subject": part.subject.strip(),
        "predicate": part.attribute.strip(),
        "object": _value(part.value.strip()),
    }
    negated = bool(_NEGATION.search(text))
    return whole.model_copy(update={"text": text, "mentions": mentions, "negated": negated, **structure})


@dataclass(frozen=True)
class LlmReader:
    """Nothing here raises: a failure leaves the local result."""

    llm: GatedLlm
    model: str

    def decompose(self, namespace: str, claims: Sequence[tuple[str, Claim]], at: datetime) -> list[Claim]:
        """One memory's claims, given with their ids, and with more structure where the rules found none."""
        llm, model = self.llm, self.model
        if not any(map(_is_hard, (claim for _, claim in claims))):
            return [claim for _, claim in claims]
        # A name that is private in one sentence of a memory is private in the next.
        cleared = {key: llm.cleared(namespace, key, claim, at) for key, claim in claims if llm.is_remote(model)}
        result = []
        for claim_id, claim in claims:
            parts = [claim]
            if _is_hard(claim) and all(cleared.values()):
                with llm.falling_back("split a sentence"):
                    sentence = Sentence(sentence=claim.text)
                    answer = llm.ask(model, DECOMPOSE, sentence, cleared.get(claim_id))
                    parts = decomposed(claim, answer)
            result += parts
        return result

    def with_search_terms(self, query: Query, claim: Claim, at: datetime) -> Query:
        """A cleared query with the LLM's keywords. They go to search engines, so the whole claim must be public."""
        llm, model = self.llm, self.model
        if cleared := llm.cleared(query.namespace, query.claim_id, claim, at):
            with llm.falling_back("write a search query"):
                sentence = Sentence(sentence=claim.text)
                answer = llm.ask(model, WRITE_QUERY, sentence, cleared)
                return query.model_copy(update={"keywords": checked_query(claim, answer)})
        return query


def _is_hard(claim: Claim) -> bool:
    return claim.kind == "world" and claim.predicate is None and not claim.hedged
