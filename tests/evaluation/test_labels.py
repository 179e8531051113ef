from datetime import date

import pytest

from app.domain.errors import InvalidInputError
from app.evaluation.labels import read_labels


@pytest.fixture
def read(tmp_path):
    def from_text(text, saved_as="utf-8", **options):
        (tmp_path / "labels").write_bytes(text.encode(saved_as))
        return read_labels(tmp_path / "labels", **options)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        'text,label\n"Owls hunt, mostly at night.",true\n月亮是行星。,false\n',
        "\ufeffClaim ;LABEL;\r\nOwls hunt, mostly at night.;Yes;\r\n;;\r\n月亮是行星。;错;",
        "sep=;\nMy checks, March\n\nlabel;text\n1;Owls hunt, mostly at night.\nlabel;text\n0;月亮是行星。\n",
        "id\tstatement\ttruth\r7\tOwls hunt, mostly at night.\tTRUE\r8\t月亮是行星。\tFALSE\r",
        '{"text": "Owls hunt, mostly at night.", "label": true}\n\n{"Claim": "月亮是行星。", "label": 0, "at": null}',
        '[\n {"text": "Owls hunt, mostly at night.",\n "label": "true"},\n {"text": "月亮是行星。", "label": false}\n]',
    ],
)
def test_labels_are_read_however_they_were_saved(read, text):
    rows = [(row.text, row.truth) for row in read(text).rows]
    assert rows == [("Owls hunt, mostly at night.", True), ("月亮是行星。", False)]


@pytest.mark.parametrize(
    ("confidence", "day"),
    [("0.75", "2026/3/1"), ("0,75", "01.03.2026"), ("75 %", "1 Mar 2026"), ("7.5E-1", "2026年3月1日")],
)
def test_the_optional_columns_are_read(read, confidence, day):
    (row,) = read(f"text;label;correction;origin;confidence;date\nA.;false;1889;AI;{confidence};{day}").rows
    assert (row.correction, row.origin, row.confidence, row.at.date()) == ("1889", "ai", 0.75, date(2026, 3, 1))


def test_rows_without_a_label_are_passed_over_by_line(read):
    labels = read('text,label\n"Two\nlines.",unverifiable\nNot yet judged.,\nTotal: 2\n')
    assert ([(row.line, row.truth) for row in labels.rows], labels.unlabelled) == ([(2, None)], (4, 5))


def test_another_encoding_has_to_be_named(read):
    with pytest.raises(InvalidInputError, match="--encoding"):
        read("text,label\nCafé.,true", "cp1252")
    assert read("text,label\nCafé.,true", "cp1252", encoding="cp1252").rows[0].text == "Café."


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "is empty"),
        ("text,label\n", "no labelled claims"),
        ("text,label,label\nA.,true,false", "two columns are named `label`"),
        ("text,label\nA.,maybe", "line 2 has the label 'maybe'"),
        ("label,text\ntrue,One, two.", "line 2 has more cells"),
        ('text,label\n"Open,true\nB.,false', "line 2 cannot be read as CSV"),
        ("text,label,at\nA.,true,01/02/2026", "line 2 has the date '01/02/2026'"),
        ("text,label,confidence\nA.,true,75", "line 2 has the confidence '75'"),
        ("text,label,origin\nA.,true,robot", "line 2 has the origin"),
        ('{"text": "A.", "label": true}\n{"text": "B.", "lab', "line 2 is not JSON"),
        ('// mine\n{"text": "A.", "label": true}', "line 1 is not JSON"),
        ('{"text": ["A."], "label": true}', "line 1 has a label but no `text`"),
    ],
)
def test_a_file_that_could_be_misread_is_refused_with_the_line(read, text, problem):
    with pytest.raises(InvalidInputError, match=problem):
        read(text)
