import pytest

from app.importers.outline import read_outline
from app.importers.surnames import with_introductions

SYNTAX = """# Ferries

The [[Harbours/Kiel|Kiel]] ferry takes **twenty** hours. ^crossing

> [!note] Remember this
> Cabins are ==cheaper== in winter. #travel

```dataview
LIST FROM "Harbours" WHERE the ferry is late
```

%% The ferry might be
a secret. %%

- [[Oslo]], [[Kiel]], [[Ferries of note]]
- Bicycles travel for free.

rating:: five stars of five
Rating: 4/5
Tags: #sea #travel
See also: [[Trains]], [timetables of the line](https://example.org)

![[timetable.png]]

Written on {{date}} by the template.
"""
WRAPPED = "The night ferry leaves from the northern quay at two in the\nafternoon. It arrives at ten."


def read(body):
    return [(each.line, *each.headings, *each.parents, each.text) for each in read_outline(body).entries]


def test_syntax_tags_ratings_and_links_are_left_out():
    assert [(each.text, each.line, each.anchor) for each in read_outline(SYNTAX).entries] == [
        ("The Kiel ferry takes twenty hours.", 3, "^crossing"),
        ("Cabins are cheaper in winter.", 6, "Ferries"),
        ("Bicycles travel for free.", 16, "Ferries"),
    ]


@pytest.mark.parametrize(
    ("body", "entries"),
    [
        ("# A\n## B\n- b. 1968\n## C\n- Oslo", [(3, "A", "B", "b. 1968"), (5, "A", "C", "Oslo")]),
        ("- [[Kiel]]\n\t- Quay\n\t\t- length: 2 km", [(3, "Kiel", "Quay", "length: 2 km")]),
        ("Captain:\n- [[Ida Berg]]\n\nRelated:\n- [[Kiel]]", [(2, "Captain:", "Ida Berg")]),
        ("**Kiel**\n**Founded:** 1233\nArea: 118 km²", [(2, "Kiel", "Founded: 1233"), (3, "Kiel", "Area: 118 km²")]),
        ("Kiel\n• est. 1233\n• by the sea", [(2, "Kiel", "est. 1233"), (3, "Kiel", "by the sea")]),
        ("首都：奥斯陆", [(1, "首都：奥斯陆")]),
        ("Thanks\n\nquay:: [[Kiel/North|north]]\n**berths**:: 4\nfare::", [(3, "quay: north"), (4, "berths: 4")]),
        ("- Magic [built:: 2007] [rating:: 4] #ship", [(1, "Magic", "built: 2007")]),
        ("It sank in (sunk:: 1994).", [(1, "It sank in 1994."), (1, "It sank in 1994.", "sunk: 1994")]),
        ("Use std::vector at 10:30.", [(1, "Use std::vector at 10:30.")]),
        ("- Kiel ^quay\n  %% sold %%", [(1, "Kiel")]),
        (WRAPPED, [(1, WRAPPED)]),
        (
            "- ## Heron\n  collapsed:: true\n\t- budget:: 9\n- Took the tram",
            [(3, "Heron", "budget: 9"), (4, "Took the tram")],
        ),
    ],
)
def test_each_entry_has_its_line_and_what_it_stands_under(body, entries):
    assert read(body) == entries


def test_a_line_of_its_own_knows_the_line_before():
    _, second = read_outline("Ida Berg is the captain.\nShe is 54.").entries
    assert (second.line, second.previous, second.whole[0]) == (2, "Ida Berg is the captain.", 1)


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("Port|Hours|Fare\n-|-|-\n[[Oslo\\|OSL]]||a \\| b\nKiel||", [(3, "OSL | a / b", ("Port", "Fare"))]),
        ("| | |\n|-|-|\n|Built|2007|\n|Rating|4|", [(3, "Built | 2007", ("", ""))]),
        ("Built|2007\n-|-\nFlag|Norway", [(1, "Built | 2007", ("", "")), (3, "Flag | Norway", ("", ""))]),
        ("Port|2020\n-|-\nOslo|31,000", [(3, "Oslo | 31,000", ("Port", "2020"))]),
    ],
)
def test_a_row_is_one_entry_with_a_head_for_each_cell(table, rows):
    assert [(each.line, each.text, each.columns) for each in read_outline(table).entries] == rows


def test_tasks_keep_their_state_and_lose_their_marks():
    body = """- [ ] Book
- [x] Pack
- [-] Sail to Riga
    - from pier 3
- LATER [#A] Call Ida #[[sea trips]]
  DEADLINE: <2026-03-02 Mon>
  :LOGBOOK:
  CLOCK: [2026-03-01 Sun 10:00]
  :END:
- DONE Pay
- CANCELED Fly
- Now it rains.

-\u00a0[x] Pasted
"""
    assert [(each.text, each.task) for each in read_outline(body).entries] == [
        ("Book", "open"),
        ("Pack", "done"),
        ("Sail to Riga", "cancelled"),
        ("from pier 3", "cancelled"),
        ("Call Ida", "open"),
        ("deadline: 2026-03-02", "open"),
        ("Pay", "done"),
        ("Fly", "cancelled"),
        ("Now it rains.", None),
        ("Pasted", "done"),
    ]


def test_a_surname_knows_the_line_that_gave_it_in_full():
    entries = read_outline(
        "Met [[Ida Berg]] at the club.\n\nIt rained all day long on Sunday.\n\nBerg's boat is new."
    ).entries

    assert [each.previous for each in with_introductions(entries)] == [None, None, entries[0].text]
