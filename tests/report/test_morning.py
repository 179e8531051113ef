"""One report, as the API, the terminal, the page and a message give it."""

import re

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
