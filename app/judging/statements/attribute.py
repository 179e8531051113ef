"""Whether a claim is about a statement's property, where it does not use that property's own words.

Embeddings put "hit cinemas" and "was filmed" equally near to "was released". Entailment tells them apart.
"""

from app.domain.claims import Claim
from app.domain.terms import has_han
from app.domain.values import Quantity, Value
from app.inference.nli import Nli
from app.judging.statements.rulings import attributes
from retrievers.facts import Fact

_COVERED = 0.5
_BOUNDS = {"at_least": "at least ", "at_most": "at most ", "exact": ""}


class AttributeCheck:
    def __init__(self, english: Nli, multilingual: Nli) -> None:
        self._english = english
        self._multilingual = multilingual

    def entailment(self, claim: Claim, fact: Fact, enough: float) -> float:
        """How surely the claim says of its own subject and value what the property says."""
        best = 0.0
        for sentence in _sentences(claim, fact):
            best = max(best, self._entails(_assertion(claim), sentence))
            if best >= enough:
                break
        return best

    def says_more(self, claim: Claim, fact: Fact) -> bool:
        """Whether the statement falls short of the claim: to lie in a country is not to be its largest city."""
        return fact.property_id in attributes().broad and all(
            self._entails(sentence, _assertion(claim)) < _COVERED for sentence in _sentences(claim, fact)
        )

    def _entails(self, premise: str, hypothesis: str) -> float:
        nli = self._multilingual if has_han(premise + hypothesis) else self._english
        return nli([(premise, hypothesis)])[0].entailment


def _assertion(claim: Claim) -> str:
    """A denial entails nothing of the kind, so its bare words stand in for it."""
    return (
        f"{claim.subject} {claim.predicate} {_written(claim.object)}." if claim.negated and claim.object else claim.text
    )


def _sentences(claim: Claim, fact: Fact) -> list[str]:
    """The property, said of the claim's own subject and value."""
    if claim.subject is None or claim.object is None:
        return []
    english = fact.sentence.replace(" is ", " was ") if claim.tense == "past" or claim.ended else fact.sentence
    forms = [(f"{english}.", _written(claim.object))]
    if claim.language == "zh":
        about = "约" if isinstance(claim.object, Quantity) and claim.object.approximate else ""
        forms[:0] = [(f"{form}。", about + claim.object.text) for form in fact.chinese_sentences]
    if fact.inverse:
        return [form.format(subject=value, value=claim.subject) for form, value in forms]
    return [form.format(subject=claim.subject, value=value) for form, value in forms]


def _written(value: Value) -> str:
    if isinstance(value, Quantity) and value.text[:1].isdigit():
        return (_BOUNDS[value.bound] or ("about " if value.approximate else "")) + value.text
    return value.text
