from datetime import timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.confidence.belief import Belief, ClaimLink
from app.domain.confidence.fusion import fuse
from app.domain.confidence.parameters import Parameters
from app.domain.confidence.propagation import propagate
from tests.domain.confidence.samples import AT, basis, said

quick = settings(max_examples=60)
SITES = ["nasa.gov", "reuters.com", "en.wikipedia.org", "dbpedia.org", "wikidata.org", "reddit.com", "a.example"]
ARTICLE = "Engineers finished the steel arch in January and the first train crossed it two months later."
CLAIMS = list("abcde")
SLACK = 1e-9

unit = st.floats(0, 1)
stances = st.sampled_from(["supports", "contradicts"])


def witnesses(stance=stances, quote=None):
    return st.builds(
        said,
        st.sampled_from(SITES),
        stance,
        st.one_of(unit, st.floats(0.9, 1)),
        st.sampled_from(["value", "nli", "llm", "memory"]),
        published_at=st.none() | st.integers(-99, 4000).map(lambda days: AT - timedelta(days=days)),
        **{"quote": quote} if quote is not None else {},
    )


def bases(evidence_links):
    claim = st.fixed_dictionaries({"volatility": st.sampled_from(["fixed", "slow", "fast", "live"])})
    return st.builds(lambda found, **fields: basis(*found, **fields), evidence_links, prior=unit, claim=claim)


def graphs(stance=stances):
    link = st.builds(ClaimLink, claim_id=st.sampled_from(CLAIMS), stance=stance, score=unit, premise=st.booleans())
    linked = st.builds(
        lambda own, links: own.model_copy(update={"links": tuple(links)}),
        bases(st.lists(witnesses(), max_size=2)),
        st.lists(link, max_size=4),
    )
    return st.fixed_dictionaries(dict.fromkeys(CLAIMS, linked))


with_copies = bases(st.lists(witnesses() | witnesses(quote=st.just(ARTICLE)), max_size=7))


def fused(given_basis, *more):
    extended = given_basis.model_copy(update={"evidence_links": given_basis.evidence_links + more})
    return fuse(extended, Parameters.shipped())


@quick
@given(with_copies, st.data())
def test_order_does_not_matter(one, data):
    shuffled = tuple(data.draw(st.permutations(one.evidence_links)))
    assert fused(one.model_copy(update={"evidence_links": shuffled})) == fused(one)


@quick
@given(with_copies)
def test_a_repeat_changes_nothing(one):
    repeats = [each.model_copy(update={"id": f"{each.id}-again"}) for each in one.evidence_links]
    assert fused(one, *repeats).confidence == pytest.approx(fused(one).confidence)
    assert fused(one, *repeats).verdict == fused(one).verdict


@quick
@given(bases(st.lists(witnesses(), max_size=4)), stances, unit)
def test_ten_copies_of_an_article_count_once(one, stance, score):
    copies = [said(f"paper{number}.example", stance, score, quote=f"Desk {number}: {ARTICLE}") for number in range(10)]
    assert fused(one, *copies).confidence == pytest.approx(fused(one, copies[0]).confidence)


@settings(max_examples=150)
@given(with_copies, witnesses())
def test_support_never_lowers_and_contradiction_never_raises(one, another):
    change = fused(one, another).confidence - fused(one).confidence
    assert change >= -SLACK if another.judgement.stance == "supports" else change <= SLACK


@quick
@given(graphs())
def test_effects_lead_from_the_prior_to_the_result(graph):
    for key, result in propagate(graph, Parameters.shipped()).items():
        levels = [graph[key].prior, *(effect.after for effect in result.effects)]
        assert [(effect.before, effect.after) for effect in result.effects] == list(pairwise(levels))
        assert levels[-1] == result.confidence


@quick
@given(graphs())
def test_links_raise_no_claim_above_the_best_founded_one(graph):
    best = max(fused(one).confidence for one in graph.values())
    assert all(result.confidence <= best + SLACK for result in propagate(graph, Parameters.shipped()).values())


@quick
@given(bases(st.lists(witnesses(), max_size=2)), st.integers(1, 6), st.booleans())
def test_a_cycle_cannot_raise_itself(one, length, premise):
    def linked_to(number):
        link = ClaimLink(claim_id=str(number % length), stance="supports", score=1, premise=premise)
        return one.model_copy(update={"links": (link,)})

    results = propagate({str(number): linked_to(number + 1) for number in range(length)}, Parameters.shipped())
    assert all(result.confidence <= fused(one).confidence + SLACK for result in results.values())


@quick
@given(graphs())
def test_propagation_reaches_a_fixed_point(graph):
    results = propagate(graph, Parameters.shipped())
    for key, one in graph.items():
        again = propagate({key: one}, Parameters.shipped(), fixed=results)
        assert again[key].confidence == pytest.approx(results[key].confidence, abs=1e-7)


@quick
@given(graphs(), unit)
def test_propagation_ignores_order_and_stored_confidences(graph, stale):
    turned = {key: one.model_copy(update={"links": one.links[::-1]}) for key, one in reversed(graph.items())}
    stored = dict.fromkeys(graph, Belief(confidence=stale, verdict="inconclusive"))
    assert propagate(turned, Parameters.shipped(), stored) == propagate(graph, Parameters.shipped())
