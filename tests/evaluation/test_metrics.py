from xml.etree import ElementTree

import pytest

from app.evaluation import diagram
from app.evaluation.metrics import Scored, figures

ROWS = [
    Scored(truth=True, verdict="verified", confidence=1.0),
    Scored(truth=False, verdict="verified", confidence=0.9),
    Scored(truth=False, verdict="doubted", confidence=0.1),
    Scored(truth=True, verdict="partly_verified", confidence=0.5),
    Scored(truth=None, verdict="doubted", confidence=0.2),
]


def test_figures_match_a_worked_example():
    result = figures(ROWS)
    assert (result.claims, result.coverage, result.accuracy) == (5, 0.75, pytest.approx(2 / 3))
    assert (result.false_recall, result.true_doubted, result.unverifiable_decided) == (0.5, 0, 1)
    assert result.brier == pytest.approx((0 + 0.81 + 0.01 + 0.25) / 4)
    assert result.calibration_error == pytest.approx((2 * 0.45 + 0.1 + 0.5) / 4)


def test_a_figure_that_no_claim_bears_on_is_absent_and_not_zero():
    result = figures([Scored(truth=True, verdict="inconclusive", confidence=0.3)])
    assert (result.coverage, result.accuracy, result.false_recall) == (0, None, None)
    assert figures([]).calibration_error is None


def test_the_terminal_diagram_has_a_bar_for_each_filled_bin():
    lines = diagram.text(figures(ROWS).bins).splitlines()
    assert len(lines) == 4
    assert lines[-1].split() == ["0.8", "to", "1.0", "2", "0.95", "0.50", "#" * 15 + "." * 13 + "|.."]


def test_the_svg_has_a_dot_for_each_bin_and_keeps_names_as_text():
    picture = ElementTree.fromstring(diagram.svg({"R&D <set>": figures(ROWS).bins, "none": ()}, title="a < b"))
    assert len(picture.findall("{*}circle")) == 3
    assert "R&D <set> (4)" in [label.text for label in picture.findall("{*}text")]
