import pytest

from app.domain.text.sentences import sentence_spans


def sentences(text, longest=200):
    return [text[start:end] for start, end in sentence_spans(text, longest)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Okafor met J. R. Hale in the U.S. Senate.", "They agreed."],
        ["It weighs 3.5 kg.", "Is that much?", '"No!"', "Good."],
        ["The dam opened in 1931.[4]", "It still stands."],
    ],
)
def test_sentences_end_at_stops_but_not_at_abbreviations(expected):
    assert sentences(" ".join(expected)) == expected


def test_chinese_sentences_need_no_space():
    assert sentences("他说：“下雨了。”我们就回家了。") == ["他说：“下雨了。”", "我们就回家了。"]


def test_list_items_are_sentences_but_wrapped_lines_are_not():
    assert sentences("The tower is\nvery tall\n- red\n- old") == ["The tower is\nvery tall", "- red", "- old"]


def test_a_run_without_stops_is_cut_to_the_limit():
    assert sentences("x" * 250, longest=100) == ["x" * 100, "x" * 100, "x" * 50]
