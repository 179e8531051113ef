from datetime import UTC, datetime

from app.domain.claims import Claim
from app.domain.values import Date
from app.judging.passages.stated_values import agreement, in_claims_units, without_reported_time


def test_dates_agree_at_the_coarser_precision():
    found = agreement("The mill closed in 1961.", "Built in 1890, the mill closed on 4 May 1961.")
    assert (found.same, found.absent, found.clashes) == (1, 0, ())


def test_a_value_that_the_claim_also_has_is_no_rival():
    found = agreement("The mill ran from 1890 to 1961.", "The mill opened in 1890.")
    assert (found.same, found.absent, found.clashes) == (1, 1, ())


def test_only_an_equal_quantity_is_restated_in_the_claims_unit():
    assert in_claims_units("It is 1,000 m high.", "It rises 3,281 feet.") == "It rises 1,000 m."
    assert in_claims_units("It is 1,000 m high.", "It rises 5,000 feet.") == "It rises 5,000 feet."


def test_a_pages_date_bears_out_last_week():
    week = Date(year=2026, month=3, day=2, precision="day", relative=True)
    claim = Claim(text="Norda shut its plant in the week of 2 March 2026.", time=week)
    assert without_reported_time(claim, datetime(2026, 3, 5, tzinfo=UTC)) == "Norda shut its plant."
    assert without_reported_time(claim, datetime(2025, 3, 5, tzinfo=UTC)) == claim.text
    assert without_reported_time(claim, None) == claim.text
