import json

import pytest

from app.domain.claims import Claim
from app.domain.confidence.parameters import Parameters
from app.domain.errors import InvalidInputError
from app.evaluation.calibration import calibrate, from_ruling, save
from app.evaluation.fitting import Example
from app.evaluation.labels import Labelled
from app.evaluation.trials import Trial, evaluate, is_right_correction
from tests.domain.confidence.samples import basis, said


def examples(count, true_every, stance=None, origin=None, prior=0.5):
    """One in `true_every` is true, or false where that is negative."""
    return [
        Example(
            truth=(number % true_every == 0) == (true_every > 0),
            origin=origin,
            bases=(
                basis(*[said("reuters.com", stance)] if stance else [], prior=prior).model_copy(
                    update={"claim": Claim(text=f"Claim {stance} {origin} {number}.")}
                ),
            ),
        )
        for number in range(count)
    ]


def test_an_origin_that_is_mostly_right_earns_a_higher_prior_and_no_other_moves():
    shipped = Parameters.shipped()
    few, many = (calibrate(examples(count, -4, origin="ai"), shipped) for count in (40, 400))
    assert shipped.priors["ai"] < few.parameters.priors["ai"] < many.parameters.priors["ai"] < 0.75
    assert (many.parameters.priors["user"], many.parameters.curves) == (shipped.priors["user"], shipped.curves)
    assert many.is_better


def test_a_judge_whose_contradictions_are_often_wrong_is_weakened():
    shipped = Parameters.shipped()
    given = examples(90, 2, "contradicts") + examples(60, -30, "supports") + examples(60, 2)
    result = calibrate(given, shipped)
    assert result.parameters.strength("nli", "contradicts", 0.97) < shipped.strength("nli", "contradicts", 0.97) / 2
    assert result.parameters.priors == shipped.priors
    assert result.held_out.brier < result.shipped.brier
    assert calibrate(given[::-1], result.parameters) == result


def test_labels_that_the_shipped_values_already_fit_are_no_improvement():
    assert not calibrate(examples(50, -5, origin="user"), Parameters.shipped()).is_better


@pytest.mark.parametrize("given", [examples(39, 2), examples(90, 10), examples(20, 2) * 5])
def test_too_few_distinct_labels_of_either_kind_are_refused(given):
    with pytest.raises(InvalidInputError, match="too few"):
        calibrate(given, Parameters.shipped())


def test_saving_keeps_the_users_other_keys_and_the_result_loads(tmp_path):
    (tmp_path / "parameters.json").write_text('{"damping": 0.2}')
    result = calibrate(examples(80, 2, "contradicts", "ai"), Parameters.load(tmp_path))
    save(result, tmp_path)
    loaded = Parameters.load(tmp_path)
    assert (loaded.damping, loaded.priors, loaded.curves) == (0.2, result.parameters.priors, result.parameters.curves)
    assert json.loads((tmp_path / "parameters.previous.json").read_text()) == {"damping": 0.2}


def test_a_ruling_is_a_label_and_is_hidden_from_the_fit():
    evidence = said("reuters.com")
    ruled = basis(evidence, said("user", "contradicts", judge="user"), prior=Parameters.shipped().priors["ai"])
    example = from_ruling(ruled, "ai", Parameters.shipped())
    assert (example.truth, example.origin, example.bases[0].evidence_links) == (False, "ai", (evidence,))
    assert from_ruling(ruled, "user", Parameters.shipped()).origin is None


@pytest.mark.parametrize(
    ("proposed", "expected", "right"),
    [
        ("The wall is 1,200 m long.", "1200", True),
        ("The wall is 1200 m long.", "The wall is 1,200 m long.", True),
        ("The wall is 12000 m long.", "1200", False),
        ("The wall is 800 m long.", "The wall is 1200 m long.", False),
    ],
)
def test_a_correction_is_right_when_it_has_the_new_value(proposed, expected, right):
    assert is_right_correction("The wall is 900 m long.", proposed, expected) == right


def test_an_evaluation_sets_the_baseline_beside_the_product_and_lists_misses():
    def trial(line, truth, correction=None):
        labelled = Labelled(line=line, text="It opened in 1932.", truth=truth, correction="1934")
        bases = (basis(said("reuters.com", "contradicts"), prior=0.8),)
        return Trial(labelled=labelled, verdict="doubted", confidence=0.1, correction=correction, bases=bases)

    result = evaluate([trial(1, False, "It opened in 1934."), trial(2, False), trial(3, True)], Parameters.shipped())
    assert (result.nightproof.coverage, result.baseline.coverage) == (1, 0)
    assert (result.corrections.claims, result.corrections.right) == (2, 0.5)
    assert [miss.line for miss in result.misses] == [3]
