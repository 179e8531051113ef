import pytest

from app.store import sweeps
from app.sweep.check import Checker
from app.sweep.schedule import request_sweep

WRONG = "Apple was founded in 1985."
RIGHT = "Canberra is the capital of Australia."
STATE = """
MATCH (c:Claim {namespace: $namespace})
RETURN c.id, c.confidence, c.verdict, COUNT { (c)<-[:SUPPORTS|CONTRADICTS]-() } AS edges ORDER BY c.id"""


def texts(section):
    return [item["memory"]["text"] for item in section["items"]]


def test_a_wrong_date_is_doubted_with_the_right_one_and_its_evidence(product):
    wrong, right = product.add(WRONG), product.add(RIGHT)
    unknown, personal = product.add("The Ostra footbridge was built in 1902."), product.add("I drink oolong every day.")

    report = product.sweep()

    memory = product.memory(wrong)
    assert (memory["verdict"], memory["status"]) == ("doubted", "flagged")
    assert memory["correction"]["text"] == "Apple was founded in 1976."
    assert product.memory(right)["verdict"] == "verified"
    assert (product.memory(unknown)["verdict"], product.memory(unknown)["confidence"]) == ("inconclusive", 0.8)
    assert product.memory(personal)["verdict"] == "not_checkable"
    assert (texts(report["doubted"]), texts(report["verified"])) == ([WRONG], [RIGHT])
    assert "1976" in report["doubted"]["items"][0]["evidence"][0]["evidence"]["quote"]
    assert [question["proposal"] for question in report["questions"]] == ["Apple was founded in 1976."]


def test_the_effects_lead_from_the_prior_to_the_confidence(product):
    memory_id = product.add(WRONG)
    product.sweep()

    [claim] = product.call("GET", f"/memories/{memory_id}/explain")["claims"]

    assert claim["reasons"][0]["effect"]["before"] == 0.8
    assert claim["reasons"][-1]["effect"]["after"] == pytest.approx(product.memory(memory_id)["confidence"], abs=1e-6)
    assert claim["reasons"][0]["judgement"]["evidence"]["url"].endswith("Q312#P571")


def test_a_second_sweep_changes_no_confidence_and_adds_no_edge(product):
    memory_id = product.add(WRONG)
    product.add(RIGHT)
    product.sweep()
    before, history = product.cypher(STATE), product.history(memory_id)

    report = product.sweep(everything=True)

    assert report["checked"] == {"doubted": 1, "verified": 1}
    assert (product.cypher(STATE), product.history(memory_id)) == (before, history)
    assert (report["doubted"]["count"], report["doubted"]["new"]) == (1, 0)
    assert report["open_questions"] == 1


def test_a_sweep_with_the_endpoint_down_changes_nothing_and_says_so(product, closed_port):
    product.add(WRONG)
    product.sweep()
    fresh = product.add(RIGHT)
    before = product.cypher(STATE)
    product.configure(online=True, sources="wikidata", wikidata_url=f"http://127.0.0.1:{closed_port}/", retry_wait_s=0)

    report = product.sweep(everything=True)

    assert product.cypher(STATE) == before
    assert product.memory(fresh)["verdict"] == "unchecked"
    assert sum(gap["count"] for gap in report["not_checked"]) == 2
    assert all(gap["reason"].startswith("wikidata: ") for gap in report["not_checked"])

    product.cypher("MATCH (m:Meter) DELETE m")
    product.configure(online=False, sources=None)
    product.sweep()
    assert product.memory(fresh)["verdict"] == "verified"


def test_a_fact_that_ended_after_it_was_said_is_past_and_one_that_ended_before_is_doubted(product):
    then = product.add("The CEO of Microsoft is Steve Ballmer.", at="2010-06-01", speaker="Ines")
    late = product.add("The CEO of Microsoft is Steve Ballmer.", at="2020-06-01", speaker="Omar")

    report = product.sweep()

    memory = product.memory(then)
    assert (memory["verdict"], memory["past"], memory["valid_to"][:10]) == ("verified", True, "2014-02-04")
    assert [item["memory"]["id"] for item in report["outdated"]["items"]] == [then]
    assert product.memory(late)["verdict"] == "doubted"


def test_one_claim_in_many_memories_is_checked_once_from_the_highest_prior(product):
    product.configure(sources="snapshot")
    ids = [product.add(RIGHT, speaker=name, origin=origin) for name, origin in (("Ines", "ai"), ("Omar", "user"))]

    assert [product.memory(id_)["confidence"] for id_ in ids] == [0.8, 0.8]
    assert product.sweep()["sweep"]["total"] == 1


def test_a_memory_with_checking_off_is_left_alone(product):
    memory_id = product.add(WRONG, check=False)
    product.sweep()
    assert (product.memory(memory_id)["verdict"], product.memory(memory_id)["confidence"]) == ("not_checkable", 0.8)


def test_a_spent_time_budget_is_reported_and_the_claim_stays_due(product):
    memory_id = product.add(RIGHT)
    product.configure(sweep_minutes=-1)
    [gap] = product.sweep()["not_checked"]
    assert (gap["reason"], gap["count"]) == ("the time budget was spent", 1)

    product.configure(sweep_minutes=60)
    product.sweep()
    assert product.memory(memory_id)["verdict"] == "verified"


def test_an_interrupted_sweep_goes_on_where_it_stopped(product):
    memory_id = product.add(RIGHT)
    queued = request_sweep(product.graph, product.namespace)

    interrupted = product.services.sweeper().run(queued, stopping=lambda: True)
    assert (interrupted.state, interrupted.done) == ("running", 0)

    ended = product.services.sweeper().run(sweeps.get(product.graph, product.namespace, queued.id))
    assert (ended.state, ended.done, ended.total) == ("completed", 1, 1)
    assert product.memory(memory_id)["verdict"] == "verified"
    [row] = product.cypher("MATCH (k:Check {namespace: $namespace}) RETURN properties(k) AS check")
    stamps = [row["check"][f"{state}_at"] for state in ("fetching", "analysing", "updating", "completed")]
    assert stamps == sorted(stamps)


def test_a_claim_that_breaks_its_check_fails_alone_after_three_tries(product, monkeypatch):
    broken, sound = product.add(WRONG), product.add(RIGHT)
    [claim] = product.call("GET", f"/memories/{broken}/explain")["claims"]
    check = Checker.check

    def breaking(self, sweep, claim_ids, patience):
        if claim["id"] in claim_ids:
            raise ValueError(WRONG)
        check(self, sweep, claim_ids, patience)

    monkeypatch.setattr(Checker, "check", breaking)
    report = product.sweep()

    assert (product.memory(broken)["verdict"], product.memory(sound)["verdict"]) == ("unchecked", "verified")
    [gap] = report["not_checked"]
    assert gap["reason"].startswith("its check failed 3 times: ValueError")
    assert "Apple" not in gap["reason"]


def test_an_impossible_text_is_doubted_without_any_source(product):
    memory_id = product.add("Edvin Saarel (1931–1894) was an Estonian painter.")
    explained = product.call("GET", f"/memories/{memory_id}/explain")
    judges = {r["judgement"]["judge"] for claim in explained["claims"] for r in claim["reasons"] if r["judgement"]}
    assert (judges, explained["memory"]["verdict"]) == ({"logic"}, "doubted")
