from datetime import UTC, datetime

import pytest

from app.domain.claims import Claim
from app.domain.confidence import belief
from app.domain.confidence.fusion import fuse
from app.domain.confidence.parameters import Parameters
from app.inference.nli import Nli
from app.inference.reranker import Reranker
from app.inference.settings import ModelSettings
from app.judging.case import Case
from app.judging.passages.judge import PassageJudge
from retrievers.contract import Finding

AT = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture(scope="module")
def judge(embedder):
    models = ModelSettings()
    readers = Nli(models.passage_nli_model), Nli(models.multilingual_nli_model)
    passages = PassageJudge(Reranker(models.reranking_model), *readers, embedder)

    def judged(claim, *texts, title=None):
        findings = tuple(Finding(text=text, title=title, url="https://en.wikipedia.org/?curid=1") for text in texts)
        return passages.judge([Case(claim=claim, at=AT, findings=findings)])[0]

    return judged


def verdict(claim, judgements, prior):
    evidence_links = tuple(belief.EvidenceLink(id=str(index), judgement=each) for index, each in enumerate(judgements))
    return fuse(
        belief.Basis(claim=claim, at=AT, prior=prior, evidence_links=evidence_links), Parameters.shipped()
    ).verdict


def test_nothing_found_is_no_judgement(judge):
    assert judge(Claim(text="The Skarn lighthouse is red.")) == []


def test_one_clear_sentence_verifies_from_the_lowest_prior(judge):
    claim = Claim(text="The Skarn lighthouse was built in 1874.", subject="The Skarn lighthouse")
    judgements = judge(claim, "It was built in 1874 from local granite.", title="Skarn lighthouse")
    assert verdict(claim, judgements, prior=0.3) == "verified"


def test_one_clear_sentence_doubts_from_the_highest_prior_and_corrects(judge):
    claim = Claim(text="The Skarn lighthouse was built in 1902.", subject="The Skarn lighthouse")
    judgements = judge(claim, "The Skarn lighthouse was built in 1874 from local granite.")
    assert verdict(claim, judgements, prior=0.8) == "doubted"
    assert (judgements[0].replacement.wrong, judgements[0].replacement.right) == ("1902", "1874")


def test_two_passages_of_a_page_are_read_together(judge):
    claim = Claim(text="Ilse Varga was a chemist who died in Graz.", subject="Ilse Varga")
    (judgement,) = judge(claim, "She was an Austrian chemist.", "Varga died in Graz.", title="Ilse Varga")
    assert judgement.stance == "supports"
    assert set(judgement.evidence.quote.split(" … ")) == {"She was an Austrian chemist.", "Varga died in Graz."}


def test_the_same_height_in_another_unit_supports(judge):
    claim = Claim(text="Mount Orl is 2,000 m high.", subject="Mount Orl")
    assert [each.stance for each in judge(claim, "Mount Orl is 6,562 feet high.")] == ["supports"]


@pytest.mark.parametrize(
    ("text", "subject", "predicate", "passage"),
    [
        ("Mira lives in Porto.", "Mira", "lives in", "Jonas lives in Ghent."),
        ("Mira Holt was born in 1970.", "Mira Holt", "born in", "Mira Sandoval was born in 1985."),
        ("Mira likes rye bread.", "Mira", "likes", "Mira likes white bread."),
        ("老舍出生于1899年。", "老舍", "出生于", "The harbour wall was finished in 1911."),
    ],
)
def test_a_passage_about_something_else_never_contradicts(judge, text, subject, predicate, passage):
    judgements = judge(Claim(text=text, subject=subject, predicate=predicate), passage)
    assert "contradicts" not in [each.stance for each in judgements]


@pytest.mark.slow
@pytest.mark.parametrize(("year", "expected"), [(1899, "verified"), (1921, "doubted")])
def test_a_traditional_claim_is_judged_against_a_simplified_passage(judge, year, expected):
    claim = Claim(text=f"作家老舍出生於{year}年。", language="zh", subject="老舍")
    assert verdict(claim, judge(claim, "作家老舍出生于1899年，是北京人。"), prior=0.55) == expected


@pytest.mark.slow
def test_an_english_passage_supports_a_chinese_claim(judge):
    claim = Claim(text="巴黎是法国的首都。", language="zh", subject="巴黎")
    assert [each.stance for each in judge(claim, "Paris is the capital of France.")] == ["supports"]


def test_a_claim_whose_subject_is_unresolved_is_never_contradicted(judge):
    claim = Claim(text="This lighthouse was built in 1902.", subject="this lighthouse")
    assert judge(claim, "The Skarn lighthouse was built in 1874.") == []


def test_a_passage_that_is_only_in_keeping_with_a_claim_decides_nothing(judge):
    claim = Claim(text="The Skarn lighthouse has a spiral staircase.", subject="The Skarn lighthouse")
    assert verdict(claim, judge(claim, "The Skarn lighthouse has a staircase."), prior=0.8) == "inconclusive"
