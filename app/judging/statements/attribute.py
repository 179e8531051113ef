"""Whether a claim is about a statement's property, where it does not use that property's own words.

Embeddings put "hit cinemas" and "was filmed" equally near to "was released". Entailment tells them apart.
"""

from app.domain.claims import Claim
from app.domain.terms import has_han
from app.domain.values import Quantity, Value
from app.inference.nli import Nli
from retrievers.facts import Fact

_BOUNDS = {"at_least": "at least ", "at_most": "at most ", "exact": ""}


class AttributeCheck:
    def __init__(self, english: Nli, multilingual: Nli) -> None:
        self._english = english
        self._multilingual = multilingual

    def entailment(self, claim: Claim, fact: Fact) -> float:
        """How surely the claim says of its own subject and value what the property says."""
        if claim.subject is None or claim.object is None:
            return 0.0
        subject, value = claim.subject, _written(claim.object)
        # A denial entails nothing of the kind, so its bare words are tried.
        premise = f"{subject} {claim.predicate} {value}." if claim.negated else claim.text
        if fact.inverse:
            subject, value = value, subject
        sentence = fact.sentence.replace(" is ", " was ") if claim.tense == "past" or claim.ended else fact.sentence
        nli = self._multilingual if has_han(premise) else self._english
        return nli([(premise, sentence.format(subject=subject, value=value) + ".")])[0].entailment


def _written(value: Value) -> str:
    if isinstance(value, Quantity) and value.text[:1].isdigit():
        return (_BOUNDS[value.bound] or ("about " if value.approximate else "")) + value.text
    return value.text
