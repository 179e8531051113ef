"""Every remote source against every way in which a host can fail."""

from dataclasses import replace
from importlib.metadata import entry_points

import pytest

from retrievers.registry import GROUP
from tests.remote_host import Answer, cleared

KEY = "0123456789abcdef"
# Each source's path, its reply without results, and its error with status 200.
SOURCES = {
    "wikipedia": ("/", {"batchcomplete": True}, {"error": {"code": "maxlag", "info": "Waiting"}}),
    "dbpedia": ("/", {"results": {"bindings": []}}, "Virtuoso 37000 Error SP030"),
    "openalex": ("/works", {"meta": {"count": 0}, "results": []}, {"error": "Invalid query"}),
    "gdelt": ("/api/v2/doc/doc", "", "Your query was too short or too long."),
    "newsapi": ("/v2/everything", {"status": "ok", "articles": []}, {"status": "error", "code": "apiKeyDisabled"}),
    "factcheck": ("/v1alpha1/claims:search", {}, {"error": {"code": 400, "status": "INVALID_ARGUMENT"}}),
    "searxng": ("/search", {"results": []}, {"results": [], "unresponsive_engines": [["bing", "timeout"]]}),
    "serpapi": (
        "/search.json",
        {"search_metadata": {"status": "Success"}, "error": "No results for this query."},
        {"search_metadata": {"status": "Error"}, "error": "Try again."},
    ),
    "brave": ("/res/v1/web/search", {"type": "search"}, {"type": "ErrorResponse", "error": {"code": "INTERNAL"}}),
}
SOURCES |= {"serpapi_news": SOURCES["serpapi"], "brave_news": ("/res/v1/news/search", *SOURCES["brave"][1:])}


class Impatient:
    def __init__(self, http):
        self._http = http

    def send(self, policy, *rest):
        return self._http.send(replace(policy, timeout_s=0.05, retries=0), *rest)


@pytest.fixture(params=SOURCES)
def name(request):
    return request.param


@pytest.fixture
def ask(name, host, context):
    def asked(*answers, impatient=False):
        service = name.removesuffix("_news")
        built = context(**{f"{service}_url": f"{host.url}/", f"{service}_key": KEY}, brave_storage_rights=True)
        built = replace(built, http=Impatient(built.http)) if impatient else built
        host.serve(SOURCES[name][0], *answers)
        return entry_points(group=GROUP)[name].load()(built).find([cleared(topic="science")])[0]

    return asked


def test_no_results_are_an_answer(name, ask):
    outcome = ask(SOURCES[name][1])
    assert (outcome.state, outcome.asked) == ("empty", True)


def test_an_error_with_status_200_is_a_failure(name, ask):
    assert ask(SOURCES[name][2]).state == "failed"


def test_429_is_retried(name, ask):
    assert ask(Answer("Slow down", 429), SOURCES[name][1]).state == "empty"


def test_429_without_end_is_a_failure(ask, host):
    assert "429" in ask(Answer("Slow down", 429)).problem
    assert len(host.received) == 4


@pytest.mark.parametrize("answer", [Answer({"results": ["a" * 50]}, cut_off=True), '{"results": [{"ti', "[1]"])
def test_a_cut_off_or_misshapen_body_is_kept_as_unreadable(ask, answer):
    outcome = ask(answer)
    assert (outcome.state, outcome.findings) == ("failed", ())
    assert outcome.unreadable


def test_a_hang_is_a_failure(ask):
    outcome = ask(Answer(hang=True), impatient=True)
    assert "did not answer" in outcome.problem
    assert KEY not in repr(outcome)
