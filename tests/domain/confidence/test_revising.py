from app.domain.confidence.revising import as_evidence_links, update
from app.domain.evidence import Evidence, Judgement
from app.domain.selection import adapted


def says(quote, stance="supports", url="https://a.org/1", score=0.9, judge="nli"):
    evidence = Evidence(quote=quote, url=url, source="a.org", retriever="web")
    return Judgement(evidence=evidence, stance=stance, judge=judge, score=score)


def test_silence_and_a_wobbling_score_change_nothing():
    held = as_evidence_links([says("It opened in 1902.")])
    for fresh in ([], [says("It opened in 1902.", score=0.905)]):
        assert update(held, fresh).model_dump() == {"added": (), "withdrawn": ()}


def test_a_page_that_now_says_something_else_replaces_its_old_quote_alone():
    held = as_evidence_links([says("It opened in 1902."), says("Opened 1902.", url="https://a.org/2")])
    fresh = says("It opened in 1907.", "contradicts")
    assert (update(held, [fresh]).added, update(held, [fresh]).withdrawn) == ((fresh,), (held[0].id,))


def test_a_ruling_lapses_only_on_clear_unseen_evidence_against_it():
    ruling, seen = says("Confirmed.", judge="user", url=None, score=1), says("It opened in 1907.", "contradicts")
    held = as_evidence_links([seen, ruling])
    other = {"stance": "contradicts", "url": "https://b.org"}
    assert not update(
        held, [seen, says("It opened in 1907.", **other), says("Maybe 1907.", score=0.5, **other)]
    ).withdrawn
    assert update(held, [says("The year was 1907.", **other)]).withdrawn == (held[1].id,)


def test_the_selection_widens_after_many_errors_and_narrows_after_few_within_bounds():
    assert [adapted(0.6, 100, errors) for errors in (30, 8, 0)] == [0.65, 0.6, 0.55]
    assert (adapted(0.8, 100, 90), adapted(0.45, 100, 0), adapted(0.6, 3, 3)) == (0.8, 0.45, 0.6)
