"""The judge on what the retriever really finds."""

import pytest

from app.domain.claims import Claim
from app.domain.text.dates.in_prose import find_dates
from app.domain.text.quantities import find_quantities
from app.domain.values import Date, Name

PAST = {"tense": "past"}


@pytest.fixture(scope="module")
def judged(judge_claims):
    def judge_one(parts, **fields):
        """`parts` is "subject|predicate|value", with the sentence after a third bar where they do not spell it."""
        subject, predicate, written, *sentence = parts.split("|")
        values = find_dates(f"in {written}") or find_quantities(written)
        claim = Claim(
            text=sentence[0] if sentence else f"{subject} {predicate} {written}.",
            language="en" if parts.isascii() else "zh",
            subject=subject,
            predicate=predicate,
            object=values[0][1] if values else Name(text=written),
            **fields,
        )
        return next(iter(judge_claims([claim])[0].judgements), None)

    return judge_one


@pytest.mark.parametrize(
    ("parts", "fields"),
    [
        ("Ilka Brandvold|born in|March 1948", PAST),
        ("Ilka Brandvold|born in|Upper Marn", PAST),
        ("Ilka Brandvold|born in|Velmstadt, Ostravia", PAST),
        ("Ilka Brandvold|born in|Tessaly|Ilka Brandvold was not born in Tessaly.", PAST | {"negated": True}),
        ("Ilka Brandvold|President of|Ostravia", PAST),
        ("Ilka Brandvold|President of|Ostravia", {"ended": True}),
        ("Ilka Brandvold|educated at|Pell & Sons College", {}),
        ("Saint Orsa|died on|23 April 1616", PAST),
        ("Saint Orsa|died on|3 May 1616", PAST),
        ("Marcus Velius|died in|44 BC", PAST),
        ("The Salt Road|released in|1997", PAST),
        ("The Salt Road|directed by|Pell", PAST),
        ("Velmstadt|area|100 square miles", {}),
        ("Mount Orsa|high|2,914 metres|Mount Orsa is 2,914 metres high.", {}),
        ("Velmstadt|population|about 80,000", {}),
        ("Velmstadt|population|40,210", PAST | {"time": Date(year=1990)}),
        ("Velmstadt|mayor|Ilka Brandvold", PAST | {"time": Date(year=2005)}),
        ("Velmstadt|heavenly protector|Saint Orsa", {}),
        ("Velmstadt|capital of|Ostravia|Velmstadt is the capital of Ostravia.", {}),
        ("Edric Pell|father of|Doran Pell|Edric Pell is the father of Doran Pell.", {}),
        ("Tom Arden|born in|1988", PAST | {"subject_hint": "footballer"}),
    ],
)
def test_a_true_claim_is_supported(judged, parts, fields):
    judgement = judged(parts, **fields)

    assert (judgement.stance, judgement.judge) == ("supports", "value")
    assert judgement.score >= 0.9


@pytest.mark.parametrize(
    ("parts", "right"),
    [
        ("Ilka Brandvold|born in|1950", "1948"),
        ("Ilka Brandvold|born on|March 21st, 1948", "March 7th, 1948"),
        ("Ilka Brandvold|born on|1951-11-30", "1948-03-07"),
        ("Ilka Brandvold|born in|Oct 1948", "Mar 1948"),
        ("Ilka Brandvold|born in|Korrin", "Velmstadt"),
        ("Edric Pell|born in|Korrin, Tessaly", "Korrin"),
        ("Marcus Velius|died in|60 BC", "44 BCE"),
        ("The Salt Road|released in|2003", "1994"),
        ("The Salt Road|duration|3 hours", "1.6 hours"),
        ("The Salt Road|directed by|Ilka Brandvold", "Doran Pell"),
        ("Velmstadt|elevation above sea level|4,500 feet", "2,001 feet"),
        ("Velmstadt|population|20 thousand", "81.5 thousand"),
        ("Korrin|capital of|Ostravia|Korrin is the capital of Ostravia.", "Velmstadt"),
        ("伊爾卡·布蘭沃|出生于|1952年9月|伊爾卡·布蘭沃出生于1952年9月。", "1948年3月"),
        ("奥斯国|首都|科林镇|奥斯国的首都是科林镇。", "维姆城"),
        ("Edric Pell|breathed his last in|1980", "1999"),
        ("The Salt Road|reached cinemas in|1980", "1994"),
    ],
)
def test_a_false_claim_gets_the_right_value_in_its_own_form(judged, parts, right):
    judgement = judged(parts)

    assert judgement.stance == "contradicts"
    assert judgement.score >= 0.9
    assert judgement.replacement.wrong in parts.split("|")
    assert judgement.replacement.right == right


@pytest.mark.parametrize(
    ("parts", "fields"),
    [
        ("Edric Pell|retired in|1980", PAST),
        ("The Salt Road|was filmed in|1990", PAST),
        ("Marcus Velius|born in|100 BC", PAST),
        ("Doran Pell|born in|Velmstadt", PAST),
        ("Ilka Brandvold|born in|The Lowmoors", PAST),
        ("Ilka Brandvold|born in|northern Ostravia", PAST),
        ("The Salt Road|cast member|Edric Pell", {}),
        ("Velmstadt|mayor|Edric Pell", PAST),
        ("Velmstadt|population|75,000", {}),
        ("Velmstadt|population|20,000", PAST | {"time": Date(year=1950)}),
        ("Velmstadt|largest town in|Ostravia|Velmstadt is the largest town in Ostravia.", {}),
        ("Tom Arden|born in|1950", PAST),
        ("Velmstadt|population|150 thousand", {}),
        ("Nora Quill|born in|1960", PAST),
        ("Ilka Brandvold|born in|1990", PAST | {"subject_hint": "racehorse"}),
    ],
)
def test_the_judge_abstains_where_nothing_follows(judged, parts, fields):
    assert judged(parts, **fields) is None


def test_a_fact_that_ended_before_the_claim_contradicts_it(judged):
    judgement = judged("Velmstadt|head of government|Ilka Brandvold")

    assert (judgement.stance, judgement.subject_id) == ("contradicts", "Q102")
    assert judgement.ended == Date(year=2009, month=5, day=4, precision="day")
    assert judgement.replacement.right == "Doran Pell"
    assert judged("Ilka Brandvold|President of|Ostravia").ended == Date(year=2015)


def test_a_fact_that_ended_later_was_true_of_its_time(judged):
    judgement = judged("Velmstadt|head of government|Doran Pell")

    assert (judgement.stance, judgement.ended) == ("supports", Date(year=2028))


def test_denying_a_fact_is_contradicted_without_a_replacement(judged):
    judgement = judged("Ilka Brandvold|born in|1948|Ilka Brandvold was not born in 1948.", negated=True)

    assert (judgement.stance, judgement.replacement) == ("contradicts", None)


@pytest.mark.parametrize("parts", ["The Salt Road|released in|1995", "The Salt Road|released on|9 September 1994"])
def test_a_near_release_date_is_only_a_nudge(judged, parts):
    assert judged(parts).score < 0.5
