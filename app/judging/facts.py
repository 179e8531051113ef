"""Judges a claim against knowledge-base statements: the same entity, attribute and time, then the values by rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from app.domain.claims import Claim
from app.domain.evidence import Judgement, Stance
from app.domain.values import Date, Quantity
from app.inference.embedder import Embedder
from app.inference.nli import Nli
from app.inference.settings import ModelSettings
from app.judging.case import Case, evidence_from
from app.judging.statements.attribute import AttributeCheck
from app.judging.statements.dates import rule_on_date
from app.judging.statements.items import rule_on_item
from app.judging.statements.names import same_level
from app.judging.statements.periods import is_dated
from app.judging.statements.quantities import rule_on_quantity
from app.judging.statements.rulings import CLEAR, LIKELY, Ruling, attributes
from retrievers.facts import Fact, Item, Wording

_SURE_LINK = 0.75
_DECISIVE = 0.9
_HIGHEST = 0.99
_WORDINGS_TRIED = 3
_SYNONYMS = 0.85


class FactJudge:
    def __init__(self, embedder: Embedder, english: Nli | None = None, multilingual: Nli | None = None) -> None:
        """Pass the text judge's NLI models, so that each is loaded once."""
        models = ModelSettings()
        self._embedder = embedder
        self._attribute = AttributeCheck(
            english or Nli(models.english_nli_model), multilingual or Nli(models.multilingual_nli_model)
        )

    def judge(self, case: Case) -> list[Judgement]:
        """At most one judgement, for all the statements come from one source."""
        claim = case.claim
        rulings = sorted(_rulings(case), key=_precedence)
        if any(each.fact.wording == "own" and each.fact.link >= _SURE_LINK for each in rulings):
            # Where the claim names a property, no guess from the other direction overrules it.
            rulings = [each for each in rulings if not each.fact.inverse or each.fact.wording in ("own", "alias")]
        support = self._first_meant(claim, [each for each in rulings if each.stance == "supports"])
        against = [each for each in rulings if each.stance == "contradicts" and each.fact.link >= _SURE_LINK]
        if support and support.fact.link < _SURE_LINK:
            return []  # It is true of a namesake, who may be the one meant.
        if support:  # Only a recorded end outweighs a statement that agrees, and only one without dates.
            against = [each for each in against if each.ended and not is_dated(support.fact)]
        ruling = self._first_meant(claim, list(filter(_may_contradict, against))) or support
        if ruling is None or self._is_synonym(ruling):
            return []
        return [_judgement(case, _denied(ruling) if claim.negated and not claim.ended else ruling)]

    def _first_meant(self, claim: Claim, rulings: Sequence[Ruling]) -> Ruling | None:
        """The first ruling whose property is the claim's attribute."""
        for ruling in rulings[:_WORDINGS_TRIED]:
            wording, agrees = ruling.fact.wording, ruling.stance == "supports"
            # An alias is often broader than its property: a tower is "completed" years after its inception.
            if wording == "own" or (wording == "alias" and (agrees or ruling.ended)):
                return ruling
            if wording == "similar" and agrees and _is_telling(claim):
                return replace(ruling, certainty=min(ruling.certainty, _DECISIVE))
            needed = _entailment_needed(claim, ruling)
            if (entailment := self._attribute.entailment(claim, ruling.fact, needed)) < needed:
                continue
            if agrees and self._attribute.says_more(claim, ruling.fact):
                continue
            return replace(ruling, certainty=min(ruling.certainty, _scaled(entailment, needed)))
        return None

    def _is_synonym(self, ruling: Ruling) -> bool:
        """Whether a name that Wikidata does not know may be a translation of the value that it is held against."""
        if ruling.replacement is None or ruling.certainty > LIKELY or not isinstance(ruling.fact.value, Item):
            return False
        wrong, right = self._embedder([ruling.replacement.wrong, ruling.replacement.right])
        return float(wrong @ right) >= _SYNONYMS


def _rulings(case: Case) -> Iterator[Ruling]:
    """One for each property of each possible subject, where its values say anything."""
    claim, value = case.claim, case.claim.object
    groups: dict[tuple[str, str, bool, Wording], list[Fact]] = {}
    for fact in filter(None, (finding.fact for finding in case.findings)):
        groups.setdefault((fact.subject_id, fact.property_id, fact.inverse, fact.wording), []).append(fact)
    if value is None or claim.subject is None:
        return
    for facts in groups.values():
        if isinstance(value, Date):
            ruling = rule_on_date(claim, value, facts)
        elif isinstance(value, Quantity):
            ruling = rule_on_quantity(claim, value, facts, case.at)
        else:
            ruling = rule_on_item(claim, claim.subject if facts[0].inverse else value.text, facts, case.at)
        if ruling:
            yield ruling


def _precedence(ruling: Ruling) -> tuple[bool | int, ...]:
    fact, wrong = ruling.fact, ruling.replacement.wrong if ruling.replacement else None
    meant = fact.named.get(wrong or "", ())
    # A wrong country is better mended with a country than with a province.
    other_level = bool(meant) and isinstance(fact.value, Item) and not same_level(meant[0], fact.value)
    guessed = fact.wording in ("similar", "taken")
    # Of two properties that the wording may mean, the one that once had the claimed value is the likelier.
    unheld = fact.wording != "own" and not ruling.ended
    weak = (fact.link < _SURE_LINK, ruling.certainty < CLEAR)
    return *weak, guessed, unheld, wrong is None, other_level, get_args(Wording).index(fact.wording), fact.inverse


def _may_contradict(ruling: Ruling) -> bool:
    fact, table = ruling.fact, attributes()
    turned = fact.property_id in table.two_way or (fact.inverse and fact.property_id in table.places)
    return fact.wording != "taken" and not (turned and fact.wording == "similar")


def _is_telling(claim: Claim) -> bool:
    """Whether its figure has a unit and three significant digits: such a one hardly agrees by chance."""
    figure = claim.object
    if not isinstance(figure, Quantity) or figure.approximate or figure.bound != "exact":
        return False
    return figure.unit is not None and 0 < 100 * figure.step <= abs(figure.amount)


def _entailment_needed(claim: Claim, ruling: Ruling) -> float:
    """Less where something else points to the property too: an agreeing value, an alias, a unit."""
    if ruling.stance == "supports" or ruling.ended or ruling.fact.wording == "alias":
        return 0.8 if claim.language == "zh" else 0.7
    if isinstance(claim.object, Quantity) and claim.object.unit:
        return 0.8
    # Across languages, the model lets almost any event imply a release or a founding.
    return 0.97 if claim.language == "zh" and isinstance(claim.object, Date) else 0.9


def _scaled(value: float, lowest: float) -> float:
    """From just decisive at `lowest` to certain at 1."""
    return _DECISIVE + (1 - _DECISIVE) * (value - lowest) / (1 - lowest)


def _denied(ruling: Ruling) -> Ruling:
    stance: Stance = "contradicts" if ruling.stance == "supports" else "supports"
    return Ruling(stance, ruling.certainty, ruling.fact, f"The claim denies it. {ruling.reason}")


def _judgement(case: Case, ruling: Ruling) -> Judgement:
    fact = ruling.fact
    finding = next(finding for finding in case.findings if finding.fact is fact)
    return Judgement(
        evidence=evidence_from(finding, finding.text),
        stance=ruling.stance,
        judge="value",
        score=round(min(ruling.certainty, _scaled(fact.link, _SURE_LINK), _HIGHEST), 3),
        reason=ruling.reason,
        replacement=ruling.replacement,
        ended=ruling.ended,
        subject_id=None if fact.inverse else fact.subject_id,
    )
