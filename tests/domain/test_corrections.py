import pytest

from app.domain.claims import Claim
from app.domain.corrections import corrected_text
from app.domain.evidence import Replacement


def fix(wrong, right, **spans):
    return Claim(text="", **spans), Replacement(wrong=wrong, right=right)


@pytest.mark.parametrize(
    ("text", "fixes", "expected"),
    [
        ("Built in 1902, 19020 long.", [fix("1902", "1907")], "Built in 1907, 19020 long."),
        ("Born 1902, wed 1902.", [fix("1902", "1880", object_span=(5, 9))], "Born 1880, wed 1902."),
        ("Born 1902, wed 1902.", [fix("1902", "1880")], None),
        ("Born 1902 in Riga.", [fix("1902", "1880"), fix("Riga", "Tartu")], "Born 1880 in Tartu."),
        ("大桥建于1902年。", [fix("1902年", "1907年")], "大桥建于1907年。"),
        ("Built last year.", [fix("2025", "2019")], None),
    ],
)
def test_only_the_wrong_value_is_replaced_and_only_where_its_place_is_sure(text, fixes, expected):
    assert corrected_text(text, fixes) == expected
