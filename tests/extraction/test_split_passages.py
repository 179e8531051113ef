from hypothesis import given
from hypothesis import strategies as st

from app.extraction.passages import split_passages


def test_blank_text_has_no_passages():
    assert split_passages(" \n\n ") == []


def test_a_heading_stays_with_its_paragraph():
    assert split_passages("Hours\n\nWe open at nine.\n") == ["Hours\n\nWe open at nine."]


def test_long_text_is_split_between_sentences():
    passages = split_passages(" ".join(f"Lock number {number} was rebuilt in stone." for number in range(100)))
    assert len(passages) > 3
    assert all(len(each) <= 1000 and each.startswith("Lock") and each.endswith("stone.") for each in passages)


@given(st.lists(st.sampled_from(["word ", "Stop. ", "句子。", "\n\n", "x" * 700, "?", "- "]), max_size=60).map("".join))
def test_nothing_but_space_is_lost(text):
    assert "".join("".join(split_passages(text)).split()) == "".join(text.split())
