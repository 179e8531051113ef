import pytest

from app.domain.text.dates.in_names import read_name

NAMES = """2019-03-25; 2019_03_25; 2019.3.25; 20190325; 201903251430; 2019-03-25 1430; 25-03-2019; 03-25-2019;
    Diary/2019/03/25; 2019/03-March/25; 2019/March/25; 2019-03/25; 2019/03/2019-03-25; 2019年3月25日; 2019-03-25 Monday;
    25.03.2019;
    March 25th, 2019; Mon, 25 Mar 2019; 25. März 2019; 25 de marzo de 2019; 2019-Mar-25; 2019-W13"""


@pytest.mark.parametrize("name", [each.strip() for each in NAMES.split(";")])
def test_a_daily_note_has_a_date_and_no_title(name):
    found = read_name(name)
    assert (f"{found.date:%F}", found.title) == ("2019-03-25", None)


@pytest.mark.parametrize(
    ("name", "format_"),
    [("Days/03-04-19", "DD-MM-YY"), ("2019/Q2/Wed 3rd Apr", "YYYY/[Q]Q/ddd Do MMM"), ("19/04/190403", "YY/MM/YYMMDD")],
)
def test_the_vaults_own_format_is_followed(name, format_):
    assert f"{read_name(name, ['(', 'YYYY', format_]).date:%F}" == "2019-04-03"


@pytest.mark.parametrize(
    ("name", "title"),
    [("2019-03-25 Heron", "Heron"), ("Heron (20190325)", "Heron"), ("25 March 2019 strike", "25 March 2019 strike")],
)
def test_the_rest_of_a_dated_name_is_its_title(name, title):
    found = read_name(name)
    assert (f"{found.date:%F}", found.title) == ("2019-03-25", title)


@pytest.mark.parametrize(
    "name",
    ["1984", "2001 A Space Odyssey", "4 July 1776", "Apollo 11 1999", "2019-13-45", "2011-12", "2020/03/100 ideas"],
)
def test_other_numbers_are_no_date(name):
    assert read_name(name) == (name.rpartition("/")[2], None, False)
