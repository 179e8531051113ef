from app.judging.passages.windows import best_windows, joined
from retrievers.contract import Finding

FILLER = " ".join(f"Ferry number {number} left the quay at dawn." for number in range(300))


def best(claim, text, **fields):
    return best_windows(claim, [Finding(text=text, **fields)], 3)


def test_the_deciding_sentence_is_found_in_a_whole_article():
    window = best("The Skarn lighthouse burned whale oil.", f"{FILLER} The Skarn lighthouse burned paraffin. {FILLER}")[
        0
    ]
    assert window.quote == "The Skarn lighthouse burned paraffin."


def test_a_pronoun_brings_the_sentence_before_it():
    text = "Ilse Varga was a chemist. She died in Graz."
    assert best("Ilse Varga died in Graz.", text)[0].quote == text


def test_the_model_reads_the_title_and_the_user_reads_the_quote():
    window = best("Skarn Light is red.", "It is painted red.[2]", url="https://en.wikipedia.org/wiki/Skarn_Light")[0]
    assert (window.premise, window.quote) == ("Skarn Light . It is painted red.", "It is painted red.[2]")


def test_a_question_is_no_evidence():
    assert best("The moon is hollow.", "Is the moon hollow?") == []


def test_an_excerpt_keeps_the_order_of_its_page_and_marks_the_gaps():
    text = "The mill is old. Swans nest nearby. The mill ground rye until the flood."
    windows = best("The mill ground rye.", text)[:2]
    assert windows[0].quote == "The mill ground rye until the flood."
    assert joined(windows).quote == "The mill is old. … The mill ground rye until the flood."
