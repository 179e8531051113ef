import pytest

from app.domain.errors import UnavailableError
from app.inference.nli import Nli
from app.judging.relations.clash import ClashReader
from app.judging.relations.restating import restatements


@pytest.fixture
def relations(product, paired):
    def relations(earlier, later):
        return {each.relation for each in product.services.relation_judge.judge(paired(earlier, later)).values()}

    return relations


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The pool is open all winter.", "They drained the pool and shut it until May."),
        ("The tallest animal is the elephant.", "The giraffe is the tallest animal."),
        ("我每天午睡。", "午睡的习惯没了，现在中午都不睡。"),
    ],
)
def test_a_conflict_needs_no_rule_of_its_own(relations, earlier, later):
    assert relations(earlier, later) & {"conflicts", "replaces"}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("I'm allergic to kiwi.", "I'm allergic to dust."),
        ("I live in Lyon.", "My cousin moved to Madrid."),
        ("I live in Lyon.", "I might move to Madrid one day."),
        ("I live in France.", "I moved to Lyon."),
        ("我会弹琵琶。", "我会吹笛子。"),
    ],
)
def test_compatible_memories_are_left_alone(relations, earlier, later):
    assert not relations(earlier, later) & {"conflicts", "replaces", "restates"}


@pytest.mark.parametrize(
    ("earlier", "later", "relation"),
    [
        ("The rental lasts two weeks.", "The rental lasts 14 days.", "restates"),
        ("I have a rabbit.", "我有一只兔子。", "restates"),
        ("Maren plays the oboe.", "Maren plays the oboe in an orchestra.", "details"),
    ],
)
def test_agreement_is_told_from_added_detail(relations, earlier, later, relation):
    assert relations(earlier, later) == {relation}


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The report is due on 14 May.", "The report is due on 15 May."),
        ("The pump needs part XK-4471.", "The pump needs part XK-4472."),
        ("The trail is 5 km long.", "The trail is 5 miles long."),
        ("Maren eats cheese.", "Maren doesn't eat cheese."),
        ("Played squash with Maren today.", "Played squash with Maren today."),
        ("报告5月14日截止。", "报告5月15日截止。"),
    ],
)
def test_another_number_date_unit_identifier_or_polarity_is_never_a_duplicate(paired, earlier, later):
    pairs = paired(earlier, later)
    assert pairs
    assert restatements(pairs) == {}


def test_a_model_that_the_weights_do_not_fit_is_refused(stated):
    with pytest.raises(UnavailableError, match="relation_model"):
        ClashReader(Nli("someone/another-model")).own(stated("I live in Lyon."))
