import threading

import pytest

from app.domain.claims import Claim
from app.sweep.inquiry import NO_SOURCE, NO_SUBJECT, NOT_READ
from app.sweep.spot_check import CheckRequest, CheckResult, TimedCheck
from app.worker.desk import create_desk
from app.worker.loops import Loops
from tests.remote_host import Answer, RemoteHost

WRONG, UNKNOWN = "Apple was founded in 1985.", "The Ostra Bridge opened in 1932."


@pytest.fixture
def check(product):
    def checked(text, **fields):
        asked = TimedCheck.from_now(CheckRequest(namespace=product.namespace, text=text, **fields))
        desk, key = create_desk(Loops(product.services)).test_client(), {"Authorization": f"Bearer {product.key}"}
        return CheckResult.model_validate_json(desk.post("/check", data=asked.model_dump_json(), headers=key).data)

    return checked


def test_a_source_that_hangs_leaves_what_the_others_found(product, check):
    check(WRONG)
    with RemoteHost() as host:
        host.serve("/", Answer(hang=True))
        product.configure(online=True, sources="snapshot,wikipedia", wikipedia_url=f"{host.url}/")
        result = check(WRONG, time_limit_s=3)
    assert (result.verdict, result.correction.text) == ("doubted", "Apple was founded in 1976.")
    assert "wikipedia: the time budget was spent" in result.problems


@pytest.mark.parametrize(("part", "step", "claims"), [("extractor", "extract", 0), ("cascade", "judge", 1)])
def test_a_model_that_is_still_loading_does_not_hold_the_answer_up(product, check, monkeypatch, part, step, claims):
    check(WRONG)
    loaded, kind = threading.Event(), type(getattr(product.services, part))
    monkeypatch.setattr(kind, step, lambda self, batch: loaded.wait(30) and [[] for _ in batch])

    result = check(WRONG, time_limit_s=1)
    loaded.set()

    assert (result.finished, result.verdict, result.confidence) == (False, "unchecked", result.prior)
    assert (len(result.claims), [each.startswith("the time ran out") for each in result.problems]) == (claims, [True])


@pytest.mark.parametrize(
    ("claim", "sources", "problem"),
    [
        (Claim(text="Apple wurde 1985 gegründet.", language="other"), None, NOT_READ),
        (Claim(text="It opened in 1932."), None, NO_SUBJECT),
        (Claim(text=UNKNOWN, subject="Ostra Bridge"), "documents", NO_SOURCE),
    ],
)
def test_a_claim_that_cannot_be_checked_says_why(product, check, monkeypatch, claim, sources, problem):
    product.configure(sources=sources)
    monkeypatch.setattr(product.services.extractor, "extract", lambda texts: [[claim] for _ in texts])
    result = check(claim.text)
    assert (result.verdict, result.problems, result.finished) == ("unchecked", (problem,), True)

    memory_id = product.add(claim.text)
    report = product.sweep()
    assert [(gap["reason"], gap["count"]) for gap in report["not_checked"]] == [(problem, 1)]
    assert (report["checked"], product.memory(memory_id)["verdict"]) == ({}, "unchecked")
    assert product.sweep()["sweep"]["total"] == 0
