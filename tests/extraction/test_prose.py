import pytest

from app.extraction.prose import LONGEST_SENTENCE, split_sentences


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lee met J. R. Smith in the U.S. He left.", ["Dr. Lee met J. R. Smith in the U.S.", "He left."]),
        ("It costs $4.50. Airplane! was a hit.", ["It costs $4.50.", "Airplane! was a hit."]),
        ("他写了《为什么？》一书。她没有读。", ["他写了《为什么？》一书。", "她没有读。"]),
        ("- [x] **[[Noor|Noor H]]** owns [search](https://example.org) #work", ["Noor H owns search"]),
        ("---\ntags: a\n---\n# Title\n> [!note] Kept.\n```\ncode = 1\n```\n%%aside%%\n1. Listed", ["Kept.", "Listed"]),
        ("The tower was built by the\nRomans.", ["The tower was built by the Romans."]),
    ],
)
def test_prose_is_cut_into_sentences(text, expected):
    assert [sentence.text for sentence in split_sentences(text)] == expected


def test_each_character_knows_where_it_stood():
    text = "Intro.\n- **Oslo**  is in [[Norway]]."
    sentence = split_sentences(text)[1]
    assert "".join(text[offset] for offset in sentence.offsets) == sentence.text == "Oslo is in Norway."


def test_an_endless_sentence_is_cut_without_loss():
    pieces = [sentence.text for sentence in split_sentences("word " * 1000)]
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert " ".join(pieces).split() == ["word"] * 1000
