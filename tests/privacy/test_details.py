import pytest

from app.privacy.details import identifying_details


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Write to t.quill@mail.test", True),
        ("Runs on build7.corp", True),
        ("Deliver to 9 Tanner Row", True),
        ("送到梧桐路12号", True),
        ("Ring +44 20 7946 0000", True),
        ("Member QX7741902", True),
        ("China had 1,411,750,000 people in 2022, or 1411750000.", False),
        ("The Boeing 737-800 first flew on 1997-07-31.", False),
        ("Mozart (1756-1791) wrote K. 626.", False),
    ],
)
def test_identifying_details_are_told_from_public_figures(text, found):
    assert bool(identifying_details(text)) == found
