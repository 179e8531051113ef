"""One report, as the API, the terminal, the page and a message give it."""

import re

import pytest

from app.cli.morning import print_report
from app.report.digest import MESSAGE, NOTE, digest
from app.report.morning import Report
from tests.web.pages.visitor import Visitor

WRONG, RIGHT = "Apple was founded in 1985.", "Canberra is the capital of Australia."
UNKNOWN = "The Ostra footbridge was built in 1902."


def texts(section):
    return [item["memory"]["text"] for item in section["items"]]


def shown(product, report, capsys):
    print_report(report)
    page = Visitor(product).sign_in(product.key).open(f"/sweeps/{report['sweep']['id']}")
    return capsys.readouterr().out, page.text.replace("19851976", "1976")  # The page strikes the old value out.


def test_an_error_has_its_note_line_and_correction_and_a_part_is_not_verified(product, capsys):
    product.add(WRONG, metadata={"note": "Firms.md", "line": 7})
    product.add(f"{RIGHT} {UNKNOWN}")

    report = product.sweep()

    assert (texts(report["verified"]), texts(report["partly_verified"])) == ([], [f"{RIGHT} {UNKNOWN}"])
    assert report["partly_verified"]["items"][0]["claims"] == [{"text": UNKNOWN, "verdict": "inconclusive"}]
    terminal, page = shown(product, report, capsys)
    for text in (terminal, page, digest(Report.model_validate(report), MESSAGE)):
        assert "Firms.md, line 7" in text
        assert "Apple was founded in 1976." in text
    for text in (terminal, page):
        assert re.search(f"Verified in part.*{RIGHT}.*[Ii]nconclusive.*{UNKNOWN}", text, re.DOTALL)


def test_what_was_not_checked_is_listed_with_its_place_until_it_is_forgotten(product, capsys):
    product.configure(sources="documents")
    memory_id = product.add(UNKNOWN, metadata={"note": "Walks.md", "line": 2})

    report = product.sweep()

    [gap] = report["not_checked"]
    assert [(each["claim"], each["memory"]["id"]) for each in gap["examples"]] == [(UNKNOWN, memory_id)]
    for text in (*shown(product, report, capsys), digest(Report.model_validate(report), NOTE)):
        assert re.search(f"Not checked.*no source that is on.*{UNKNOWN}.*Walks.md, line 2", text, re.DOTALL)

    product.call("DELETE", f"/memories/{memory_id}")
    assert "Ostra" not in str(product.call("GET", f"/reports/{report['sweep']['id']}"))


def everywhere(product, capsys):
    report = product.call("GET", "/reports/latest")
    return [*shown(product, report, capsys), digest(Report.model_validate(report), MESSAGE)]


def answer(product, ruling, **fields):
    product.call("POST", f"/reviews/{product.questions()[0]['id']}", ruling=ruling, **fields)
    product.analyse()


def test_a_change_to_the_users_facts_is_listed_with_its_undo(product, capsys):
    product.add("I live in Lyon and I keep bees.", at="2025-01-01")
    product.add("I moved to Madrid.", at="2025-02-01")

    [update] = product.sweep()["updates"]["items"]

    assert (update["before"], update["after"]) == (["The user lives in Lyon."], ["The user moved to Madrid."])
    assert all(
        re.search("Changes to your facts.*Lyon.*Madrid", each, re.DOTALL) for each in everywhere(product, capsys)
    )
    Visitor(product).sign_in(product.key).open("/").press("Undo")
    assert all("Undone" in each for each in everywhere(product, capsys))
    assert product.sweep()["updates"]["count"] == 0


def test_an_open_error_stays_until_it_is_answered_and_is_news_only_once(product, capsys):
    product.add(WRONG)
    assert product.sweep()["doubted"]["new"] == 1

    second = product.sweep()["doubted"]

    assert (texts(second), second["new"], second["items"][0]["state"]) == ([WRONG], 0, "open")
    assert all("1976" in each and "quiet night" not in each for each in everywhere(product, capsys))
    answer(product, "confirm")
    assert product.sweep()["doubted"]["count"] == 0


@pytest.mark.parametrize(
    ("ruling", "words"),
    [
        ({"ruling": "confirm"}, ["The memory won"]),
        ({"ruling": "accept"}, ["The source won"]),
        ({"ruling": "correct", "text": "Apple was founded in a garage."}, ["your own words", "garage"]),
    ],
)
def test_an_answered_error_says_so_beside_the_sources_quote(product, capsys, ruling, words):
    product.add(WRONG)
    [quote] = [each["evidence"]["quote"] for each in product.sweep()["doubted"]["items"][0]["evidence"]]

    answer(product, **ruling)

    assert [word for text in everywhere(product, capsys) for word in (*words, quote) if word not in text] == []


def test_undoing_a_sweep_shows_statuses_and_names_what_was_kept(product):
    ruled, other = product.add(WRONG), product.add("Albert Einstein was born in 1897.")
    sweep_id = product.sweep()["sweep"]["id"]
    [question] = (each for each in product.questions() if each["memory_id"] == ruled)
    product.call("POST", f"/reviews/{question['id']}", ruling="accept")

    preview = Visitor(product).sign_in(product.key).open(f"/sweeps/{sweep_id}").press("Undo this sweep")
    assert re.search(f"Flagged → active.*Kept.*{WRONG}", preview.text)
    assert f"Kept as you left it: {WRONG}" in preview.press("Undo it").text

    items = product.call("GET", f"/reports/{sweep_id}")["doubted"]["items"]
    assert {each["memory"]["id"]: each["state"] for each in items} == {ruled: "answered", other: "undone"}


def test_the_counts_are_those_of_the_lists_also_where_nothing_is_new(product):
    product.add(f"{WRONG} Albert Einstein was born in 1897.")
    product.add(RIGHT)
    product.sweep()
    report = product.sweep(everything=True)

    page = Visitor(product).sign_in(product.key).open("/")

    assert [(report[name]["count"], len(report[name]["items"])) for name in ("doubted", "verified")] == [(1, 1)] * 2
    assert page.all("//p[@class='legend']/span") == ["1 memory doubted", "1 memory verified"]
