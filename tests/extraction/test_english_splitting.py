import pytest


def texts(claims):
    return [claim.text for claim in claims]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Nokia was founded in 1865 and is based in Espoo.",
            ["Nokia was founded in 1865.", "Nokia is based in Espoo."],
        ),
        (
            "Edvard Grieg was born in Bergen in 1843.",
            ["Edvard Grieg was born in 1843.", "Edvard Grieg was born in Bergen."],
        ),
        (
            "Tim Cook, the CEO of Apple, lives in Palo Alto.",
            ["Tim Cook lives in Palo Alto.", "Tim Cook is the CEO of Apple."],
        ),
        (
            "Born in Ulm, Albert Einstein studied in Zurich.",
            ["Albert Einstein studied in Zurich.", "Albert Einstein was born in Ulm."],
        ),
        (
            "Fargo is a 1996 American film written and directed by Joel Coen.",
            [
                "Fargo is an American film.",
                "Fargo is a 1996 film.",
                "Fargo was written by Joel Coen.",
                "Fargo was directed by Joel Coen.",
            ],
        ),
    ],
)
def test_each_statement_of_a_sentence_becomes_a_claim(read, text, expected):
    assert texts(read(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Few birds can swim and fly.",
        "Einstein did not drive and swim.",
        "Grieg was born in Bergen or grew up in Oslo.",
        "Valentina Tereshkova was the first woman who flew in space.",
        "Akira was released in France in 1991.",
        "Gerald Ford (1974–1977) was an unelected president.",
        "Lamarck argued that giraffes stretched their necks.",
        "It is a myth that Napoleon was short.",
        "Grieg wrote the suite in 1875 and Ibsen disliked it.",
        "According to the World Bank, the population of Peru is 34 million.",
    ],
)
def test_a_sentence_stays_whole_where_a_part_would_say_something_else(read, text):
    assert texts(read(text)) == [text]


def test_every_claim_of_a_sentence_has_its_hint(read):
    assert {claim.subject_hint for claim in read("Jon Fosse (born 1959) is a Norwegian writer.")} == {
        "Norwegian writer"
    }


def test_pronouns_and_the_company_are_resolved(read):
    claims = read("Nokia is based in Espoo. The company makes antennas. Marie Curie was a chemist. She died in 1934.")
    assert texts(claims)[1::2] == ["Nokia makes antennas.", "Marie Curie died in 1934."]


@pytest.mark.parametrize(
    ("text", "speaker", "origin", "expected", "subject"),
    [
        ("I live in Graz.", None, "user", "The user lives in Graz.", "user"),
        ("I'm a pilot.", "Noor", "user", "Noor is a pilot.", "Noor"),
        ("You prefer dark mode.", None, "ai", "The user prefers dark mode.", "user"),
        ("I moved to Graz last month.", "Noor", "user", "Noor moved to Graz in February 2026.", "Noor"),
        ("Sold the piano yesterday.", "Noor", "user", "Noor sold the piano on 10 March 2026.", "Noor"),
    ],
)
def test_a_claim_names_its_speaker_and_its_day(read, text, speaker, origin, expected, subject):
    [claim] = read(text, speaker, origin)
    assert (claim.text, claim.subject, claim.kind) == (expected, subject, "personal")


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("My tutor told me that Edvard Grieg was born in Bergen.", "Edvard Grieg was born in Bergen."),
        ("We deploy with Kubernetes, which was developed by Google.", "Kubernetes was developed by Google."),
        ("Remind Noor that Nokia is based in Espoo.", "Nokia is based in Espoo."),
        ("Standup: Nokia is based in Espoo.", "Nokia is based in Espoo."),
        ("I read somewhere that spiders have eight legs.", "Spiders have eight legs."),
    ],
)
def test_a_world_fact_is_taken_out_of_a_private_sentence(read, text, fact):
    assert [claim.text for claim in read(text) if claim.kind == "world"] == [fact]


@pytest.mark.parametrize(
    "text", ["Bob wrongly said that Bergen is the capital of Norway.", "I doubt that Bergen is the capital of Norway."]
)
def test_a_report_that_is_disowned_gives_no_world_fact(read, text):
    assert [claim.kind for claim in read(text)] == ["personal"]


def test_a_label_that_disowns_a_statement_stays_with_it(read):
    [claim] = read("A common myth: the capital of Norway is Bergen.")
    assert (claim.text, claim.object) == ("A common myth: the capital of Norway is Bergen.", None)


def test_a_quotation_is_neither_split_nor_dated(read):
    text = 'Grieg wrote that "the work ended yesterday and the hall was empty".'
    assert texts(read(text)) == [text]
