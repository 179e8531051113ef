"""Chat as people type it."""

import pytest


def test_a_contraction_without_its_apostrophe_is_still_the_speaker(read):
    [claim] = read("im a nurse")
    assert (claim.kind, claim.subject.lower()) == ("personal", "user")


def test_a_pasted_line_is_about_whoever_it_names(read):
    assert [claim.subject for claim in read("Odile: I moved to Porto.")] == ["Odile"]


def test_a_date_and_a_place_can_change_apart(read):
    found = [claim.text for claim in read("The offsite is on 12 May in Ghent.")]
    assert [("May" in text, "Ghent" in text) for text in found] == [(True, False), (False, True)]


@pytest.mark.parametrize("text", ["I prefer early returns over nested if-else.", "I have choir on Tuesday evenings."])
def test_a_habit_is_one_undated_claim(read, text):
    assert [claim.time for claim in read(text)] == [None]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Rent is $900 a month, parking $60 a month.", 2),
        ("Page size 20, timeouts are 30s.", 2),
        ("Rent is $900 a month, up from $850.", 1),
        ("In 2019, sales were 40 a day.", 1),
    ],
)
def test_each_figure_with_a_name_of_its_own_is_a_claim(read, text, count):
    assert len(read(text)) == count
