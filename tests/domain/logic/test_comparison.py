import pytest

from app.domain.logic.comparison import compare_dates, compare_quantities, is_before
from app.domain.values import Date, Quantity


def day(year, month, number):
    return Date(year=year, month=month, day=number, precision="day")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Date(year=1976), day(1976, 4, 1), "same"),
        (Date(year=1976, month=5, precision="month"), day(1976, 4, 1), "different"),
        (day(1976, 4, 2), day(1976, 4, 1), "different"),
        (Date(year=1970, precision="decade"), day(1979, 12, 31), "same"),
        (Date(year=1970, precision="decade"), Date(year=1980), "different"),
        (Date(year=1800, precision="century"), Date(year=1900), "unclear"),
        (Date(year=1450, approximate=True), Date(year=1452), "same"),
        (Date(year=1450, approximate=True), Date(year=1457), "unclear"),
        (Date(year=-44), Date(year=44), "different"),
    ],
)
def test_dates_compare_at_the_coarser_precision(a, b, expected):
    assert compare_dates(a, b) == compare_dates(b, a) == expected


def test_a_year_is_not_before_a_day_in_it():
    assert not is_before(Date(year=2020), day(2020, 6, 1))
    assert is_before(Date(year=2019), day(2020, 1, 1))


@pytest.mark.parametrize(
    ("claimed", "found", "expected"),
    [
        ({"amount": 29029, "unit": "foot", "step": 1}, {"amount": 8848, "unit": "meter", "step": 1}, "same"),
        ({"amount": 212, "unit": "degree_Fahrenheit"}, {"amount": 100, "unit": "degree_Celsius"}, "same"),
        ({"amount": 25000, "step": 1000}, {"amount": 25024}, "same"),
        ({"amount": 1000, "step": 1000}, {"amount": 1400}, "unclear"),
        ({"amount": 104, "approximate": True}, {"amount": 100}, "same"),
        ({"amount": 130, "approximate": True}, {"amount": 100}, "different"),
        ({"amount": 4, "step": 1}, {"amount": 5, "step": 1}, "different"),
        ({"amount": 90, "bound": "at_least"}, {"amount": 100}, "same"),
        ({"amount": 90, "bound": "at_most"}, {"amount": 100}, "different"),
        ({"amount": 5, "unit": "USD"}, {"amount": 9, "unit": "EUR"}, "unclear"),
        ({"amount": 5, "unit": "meter"}, {"amount": 9, "unit": "second"}, "unclear"),
        ({"amount": 5, "unit": "meter"}, {"amount": 9, "unit": "Q550207"}, "unclear"),
    ],
)
def test_quantities_compare_across_units_and_rounding(claimed, found, expected):
    assert compare_quantities(Quantity(**claimed), Quantity(**found)) == expected
