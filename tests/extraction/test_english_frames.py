import pytest


def triple(claim):
    return claim.subject, claim.predicate, claim.object and claim.object.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Edvard Grieg was born in Bergen.", ("Edvard Grieg", "born in", "Bergen")),
        ("Norway's capital is Oslo.", ("Norway", "capital", "Oslo")),
        ("Oslo is the capital of Norway.", ("Norway", "capital", "Oslo")),
        ("Norway has Oslo for a capital.", ("Norway", "capital", "Oslo")),
        ("Oslo serves as the capital of Norway.", ("Norway", "capital", "Oslo")),
        ("The official language of Brazil is Portuguese.", ("Brazil", "official language", "Portuguese")),
        ("The year of Ada Lovelace's birth is 1815.", ("Ada Lovelace", "year of birth", "1815")),
        ("The death of Edvard Grieg occurred in 1907.", ("Edvard Grieg", "death", "1907")),
        ("Nokia dates back to 1865.", ("Nokia", "dates back to", "1865")),
        ("Lyon spans an area of 47.87 km2.", ("Lyon", "area", "47.87 km2")),
        ("The Loire is 1,006 kilometres long.", ("The Loire", "long", "1,006 kilometres")),
        ("The Rhône empties into the Mediterranean Sea.", ("The Rhône", "empties into", "Mediterranean Sea")),
        ("Harper Lee died in Monroeville, Alabama.", ("Harper Lee", "died in", "Monroeville, Alabama")),
        ("The President of Ireland is Mary Robinson.", ("Ireland", "President", "Mary Robinson")),
        ("Fargo is a 1996 film.", ("Fargo", "released in", "1996")),
        ("Fargo is a film directed by Joel Coen.", ("Fargo", "directed by", "Joel Coen")),
        ("Sana's mother is a pilot.", ("Sana's mother", "is a", "pilot")),
        ("The kickoff is on 3 May.", ("kickoff", "is on", "3 May")),
        ("They moved the kickoff to 9 May.", ("kickoff", "moved to", "9 May")),
    ],
)
def test_a_simple_sentence_stays_whole_and_gives_its_triple(read, text, expected):
    [claim] = read(text)
    assert (claim.text, triple(claim)) == (text, expected)
    assert text[slice(*claim.object_span)] == claim.object.text


@pytest.mark.parametrize(
    "title",
    [
        "Gone with the Wind",
        "2001: A Space Odyssey",
        "Call of Duty 4: Modern Warfare",
        "The Good, the Bad and the Ugly",
        "I, Robot",
        "Blade Runner 2049",
        "Who Framed Roger Rabbit",
        "Schindler's List",
        "Airplane!",
    ],
)
def test_a_title_is_the_subject_in_full(read, title):
    [claim] = read(f"{title} premiered in 1990.")
    assert (claim.kind, *triple(claim)) == ("world", title, "premiered in", "1990")


def test_what_introduces_a_name_is_its_hint(read):
    [claim] = read("The novel Things Fall Apart was published in 1958.")
    assert (claim.subject, claim.subject_hint, claim.mentions[0].type) == ("Things Fall Apart", "novel", "work")


def test_a_span_of_time_is_kept_apart_from_the_object(read):
    [claim] = read("I lived in Turin from 2011 to 2015.")
    assert (claim.object.text, claim.valid_from.year, claim.valid_to.year, claim.tense) == ("Turin", 2011, 2015, "past")


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        ("Dana owns billing.", set()),
        ("Dana does not own billing.", {"negated"}),
        ("Dana no longer owns billing.", {"negated", "ended"}),
        ("I used to live in Graz.", {"ended"}),
        ("Nokia may be based in Espoo.", {"hedged"}),
        ("If I remember correctly, Nokia is based in Espoo.", {"hedged"}),
    ],
)
def test_polarity_and_certainty_are_marked(read, text, flags):
    [claim] = read(text)
    assert {flag for flag in ("negated", "ended", "hedged") if getattr(claim, flag)} == flags


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the capital of norway is oslo", ("world", "norway", "capital", "oslo")),
        ("Don't Look Up was released in 2021.", ("world", "Don't Look Up", "released in", "2021")),
        ("Works at Acme Corp.", ("personal", "user", "works at", "Acme Corp.")),
    ],
)
def test_loose_wording_still_gives_its_triple(read, text, expected):
    [claim] = read(text)
    assert (claim.kind, *triple(claim)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Shakespeare died in Stratford-upon-Avon.", ("Shakespeare", "died in", "Stratford-upon-Avon")),
        ("21st Century Fox was founded in 2013.", ("21st Century Fox", "founded in", "2013")),
        ("Nokia came into being in 1865.", ("Nokia", "came into being in", "1865")),
        ("Maus is a comic by American artist Art Spiegelman, published in 1980.", ("Maus", "published in", "1980")),
        ("The Saab 900 is a range of cars produced by Saab.", ("The Saab 900", "produced by", "Saab")),
    ],
)
def test_a_value_goes_to_the_whole_name_that_it_is_about(read, text, expected):
    assert triple(read(text)[-1]) == expected
