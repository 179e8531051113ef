import pytest

from app.domain.confidence.belief import Belief, ClaimLink
from app.domain.confidence.parameters import Parameters
from app.domain.confidence.propagation import propagate
from app.domain.confidence.verdicts import memory_belief
from tests.domain.confidence.samples import basis, said


def link(claim_id, stance="supports", premise=False):
    return ClaimLink(claim_id=claim_id, stance=stance, score=1.0, premise=premise)


def settled(**bases):
    return propagate(bases, Parameters.shipped())


def test_an_inference_falls_with_its_premise_and_less_at_each_step():
    inferences = {
        "near": basis(prior=0.8, links=(link("premise", premise=True),)),
        "far": basis(prior=0.8, links=(link("near", premise=True),)),
    }
    standing = settled(premise=basis(prior=0.8), **inferences)
    fallen = settled(premise=basis(said("nasa.gov", "contradicts"), prior=0.8), **inferences)
    assert standing["near"].confidence == pytest.approx(0.8)
    assert fallen["premise"].confidence < fallen["near"].confidence < fallen["far"].confidence < 0.8


def test_an_inference_rises_only_towards_its_weakest_premise():
    inference = basis(prior=0.3, links=(link("sure", premise=True), link("unsure", premise=True)))
    results = settled(sure=basis(said("nasa.gov")), unsure=basis(prior=0.4), inference=inference)
    assert 0.3 < results["inference"].confidence < 0.4


def test_a_claim_gains_nothing_back_from_one_that_it_lifted():
    alone = settled(a=basis(said("reuters.com")))["a"]
    results = settled(a=basis(said("reuters.com"), links=(link("b"),)), b=basis(prior=0.8, links=(link("a"),)))
    assert results["a"].confidence == alone.confidence
    assert results["b"].confidence > 0.85
    assert results["b"].verdict == "inconclusive"


def test_memories_that_contradict_each_other_both_lose():
    results = settled(
        a=basis(prior=0.8, links=(link("b", "contradicts"),)), b=basis(prior=0.8, links=(link("a", "contradicts"),))
    )
    assert 0.5 < results["a"].confidence == results["b"].confidence < 0.8


def test_a_claim_outside_the_set_counts_as_stored_and_an_unknown_one_not_at_all():
    bases = {"a": basis(links=(link("outside", premise=True),)), "b": basis(links=(link("gone", premise=True),))}
    results = propagate(bases, Parameters.shipped(), {"outside": Belief(confidence=0.05, verdict="doubted")})
    assert results["a"].confidence < results["b"].confidence == 0.5


def test_no_link_moves_a_ruling():
    ruled = basis(said("user", judge="user"), links=(link("fallen", premise=True),))
    assert settled(ruled=ruled, fallen=basis(prior=0.01))["ruled"].confidence == pytest.approx(0.99)


@pytest.mark.parametrize(
    ("claims", "verdict", "confidence"),
    [
        ([], "not_checkable", 0.8),
        ([("not_checkable", 0.8)], "not_checkable", 0.8),
        ([("verified", 0.95), ("verified", 0.9), ("not_checkable", 0.8)], "verified", 0.9),
        ([("verified", 0.95), ("not_checkable", 0.5)], "verified", 0.5),
        ([("verified", 0.95), ("unchecked", 0.8)], "partly_verified", 0.8),
        ([("verified", 0.95), ("conflicting", 0.5)], "conflicting", 0.5),
        ([("conflicting", 0.5), ("doubted", 0.1)], "doubted", 0.1),
        ([("unchecked", 0.8), ("inconclusive", 0.7)], "inconclusive", 0.7),
        ([("unchecked", 0.8), ("not_checkable", 0.8)], "unchecked", 0.8),
    ],
)
def test_a_memory_is_as_weak_as_its_weakest_claim(claims, verdict, confidence):
    result = memory_belief([Belief(verdict=each, confidence=level) for each, level in claims], prior=0.8)
    assert (result.verdict, result.confidence) == (verdict, confidence)
