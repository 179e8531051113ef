import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.text.dates.in_prose import find_dates
from app.domain.text.quantities import find_quantities


def only(text):
    [(_, quantity)] = find_quantities(text)
    return quantity


@pytest.mark.parametrize(
    ("text", "amount", "unit", "step"),
    [
        ("25,000 residents", 25_000, None, 1000),
        ("12.75 km²", 12.75, "kilometer ** 2", 0.01),
        ("a 300-metre tower", 300, "meter", 100),
        ("US$2.5 billion", 2.5e9, "USD", 1e8),
        ("£3m", 3e6, "GBP", 1e6),
        ("70k EUR", 70_000, "EUR", 10_000),
        ("forty-two percent", 42, "percent", 1),
        ("two hundred and six bones", 206, None, 1),
        ("half a million", 500_000, None, 100_000),
        ("it fell to -12 °C", -12, "degree_Celsius", 1),
        ("1 hour 47 minutes", 107, "minute", 1),
        ("1.4億美元", 1.4e8, "USD", 1e7),
        ("两万五千人", 25_000, None, 1000),
        ("一万五元", 15_000, "CNY", 1000),
        ("三点五公里", 3.5, "kilometer", 0.1),
        ("百分之十二", 12, "percent", 1),
        ("42千米", 42, "kilometer", 1),
    ],
)
def test_an_amount_keeps_its_unit_and_rounding(text, amount, unit, step):
    found = only(text)
    assert (found.amount, found.unit, found.step) == (pytest.approx(amount), unit, pytest.approx(step))


@pytest.mark.parametrize(
    ("text", "approximate", "bound"),
    [
        ("roughly 40 km", True, "exact"),
        ("more than $40", False, "at_least"),
        ("no more than 40 km", False, "at_most"),
        ("40公里左右", True, "exact"),
        ("40多公里", False, "at_least"),
        ("纽约40公里", False, "exact"),
    ],
)
def test_an_amount_keeps_about_and_its_bound(text, approximate, bound):
    assert (only(text).approximate, only(text).bound) == (approximate, bound)


@pytest.mark.parametrize(
    "text", ["in 1999", "on 3 May", "the 4th", "OPS-2291", "at 10:30", "one of them", "第三个", "统一"]
)
def test_dates_ordinals_and_codes_are_not_amounts(text):
    assert find_quantities(text) == []


def test_every_unit_is_one_that_pint_knows():
    import tomllib
    from importlib.resources import files

    import pint

    units = tomllib.loads((files("app.domain.text") / "data/units.toml").read_text(encoding="utf-8"))["units"]
    registry = pint.UnitRegistry()
    assert [unit for unit in units if not unit.isupper() and unit not in registry] == []


@given(
    st.lists(st.sampled_from([*"0129 ,.-–$%年月日万亿千点十两多", "May ", " BC", " million", "km", "century"])).map(
        "".join
    )
)
def test_a_value_is_the_text_of_its_span(text):
    for (start, end), value in [*find_quantities(text), *find_dates(text)]:
        assert value.text == text[start:end] != ""
