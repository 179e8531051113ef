import pytest

from retrievers.sources.official import Official
from tests.remote_host import Answer, cleared, html

RSS = """<rss><channel>
<item><title>Summer fair</title><link>/fair</link></item>
<item><title>News</title><link>/open</link><description>The bridge &lt;b&gt;opened&lt;/b&gt; today.</description>
<pubDate>Mon, 02 Mar 2026 08:00:00 GMT</pubDate></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom">
<entry><title>Summer fair</title><link href="/fair"/></entry>
<entry><title>News</title><link rel="self" href="/x"/><link href="/open"/><summary>The bridge opened today.</summary>
<updated>2026-03-02T08:00:00Z</updated></entry></feed>"""


def ask(host, context, answer, subject="Velm Bridge"):
    host.serve("/feed", answer)
    feeds = {"velm bridge": f"{host.url}/feed"}
    source = Official(context(official_feeds=feeds, private_page_hosts="127.0.0.1", sources="official"))
    return source.find([cleared(subject)])[0]


@pytest.mark.parametrize("feed", [RSS, ATOM])
def test_the_most_relevant_entry_of_a_feed_comes_first(host, context, feed):
    first = ask(host, context, feed).findings[0]
    assert (first.text, first.url, first.published_at.day) == ("The bridge opened today.", f"{host.url}/open", 2)


def test_a_page_is_read_whole(host, context):
    page = html(
        f"<html><body><main><p>{'Our bridge has carried the coast road since 1931. ' * 6}</p></main></body></html>"
    )
    assert "since 1931" in ask(host, context, page).findings[0].text


def test_an_empty_feed_is_an_answer(host, context):
    assert ask(host, context, "<rss><channel/></rss>").state == "empty"


@pytest.mark.parametrize(
    "answer",
    [
        RSS[:80],
        Answer(RSS, cut_off=True),
        Answer(status=429),
        "<error/>",
        '<!DOCTYPE r [<!ENTITY a "b">]><rss>&a;</rss>',
    ],
)
def test_a_broken_feed_is_a_failure(host, context, answer):
    assert ask(host, context, answer).state == "failed"


def test_a_subject_without_a_known_site_is_not_asked_about(host, context):
    assert not ask(host, context, RSS, subject="Tarn Viaduct").asked
    assert host.received == []
