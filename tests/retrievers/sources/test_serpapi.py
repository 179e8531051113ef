import pytest

from retrievers.sources.serpapi import SerpApi, SerpApiNews
from tests.remote_host import Answer, cleared


def ask(host, context, reply, source=SerpApi, queries=None):
    host.serve("/search.json", reply)
    return source(context(serpapi_url=host.url, serpapi_key="0123456789abcdef")).find(queries or [cleared()])


def test_shown_dates_are_anchored_to_the_time_of_the_search(host, context):
    results = [{"link": "https://a.test/", "title": "A", "date": shown} for shown in ("3 days ago", "Jan 5, 2020", "x")]
    reply = {
        "search_metadata": {"status": "Success", "created_at": "2026-04-13 22:13:40 UTC"},
        "organic_results": results,
    }
    dates = [finding.published_at for finding in ask(host, context, reply)[0].findings]
    assert [date and str(date.date()) for date in dates] == ["2026-04-10", "2020-01-05", None]


def test_news_clusters_are_unpacked(host, context):
    story = {"link": "https://a.test/", "title": "Bridge opens", "iso_date": "2026-08-20T16:42:00Z"}
    (outcome,) = ask(
        host, context, {"news_results": [{"title": "Top", "highlight": story, "stories": [story]}]}, SerpApiNews
    )
    assert [finding.published_at.day for finding in outcome.findings] == [20, 20]
    assert host.received[0].parameters["engine"] == "google_news"


def test_a_spent_account_is_not_asked_again(host, context):
    spent = Answer({"error": "Your account has run out of searches."}, 429)
    outcomes = ask(host, context, spent, queries=[cleared("A"), cleared("B")])
    assert ([outcome.state for outcome in outcomes], len(host.received)) == (["failed", "failed"], 1)


@pytest.mark.parametrize("name", ["google_1", "google_2", "google_news_first2"])
def test_recorded_replies_are_read(host, context, recorded, name):
    findings = ask(host, context, recorded(f"serpapi/{name}.json"))[0].findings
    assert len(findings) >= 2
    assert all(finding.url.startswith("http") for finding in findings)
