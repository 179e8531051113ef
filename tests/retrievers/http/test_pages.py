"""The guard's resolver and its way of connecting are stand-ins, so no packet can go anywhere but to `host`."""

import os
import socket
from datetime import UTC, datetime

import pytest

from retrievers.errors import SourceError
from retrievers.http.addresses import Guard, is_public
from retrievers.http.pages import Pages
from retrievers.searching import hit
from tests.remote_host import Answer, cleared, html, local_session

PUBLIC = "93.184.216.34"
STORY = html(
    """<html><head><title>Bridge reopens</title>
    <meta property="article:published_time" content="2026-03-02T08:00:00Z"></head>
    <body><nav><a href="/">Home</a></nav><article><h1>Bridge reopens</h1>
    <p>The Velm Bridge reopened on Monday after eighteen months of repairs, the regional council said.</p>
    <p>Engineers replaced all of its cables and widened the footpath on the northern side of the deck.</p>
    <p>The crossing carries about twelve thousand vehicles on a working day, and many more in summer.</p>
    </article><footer>Copyright 1999</footer></body></html>"""
)


class Web:
    def __init__(self, host, home):
        self.names = {"paper.test": [[PUBLIC]], "intranet.test": [["10.1.2.3"]]}
        self.dialled = []
        self._port = host.port
        self.pages = Pages(local_session(home, Guard(resolve=self._resolve, connect=self._connect)))

    def _resolve(self, name):
        answers = self.names.get(name, [[name]])
        return answers.pop(0) if len(answers) > 1 else answers[0]

    def _connect(self, address, timeout):
        self.dialled.append(address[0])
        return socket.create_connection(("127.0.0.1", self._port), timeout)

    def refusal(self, url="http://paper.test/story"):
        with pytest.raises(SourceError) as raised:
            self.pages.get(url, [cleared()])
        return str(raised.value)


@pytest.fixture
def web(host, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    host.serve("/story", STORY)
    return Web(host, tmp_path)


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "10.0.0.8", "172.16.4.4", "192.168.1.1", "169.254.7.7", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
        *("::1", "::", "fe80::1", "fd00::1", "fec0::1", "::ffff:10.0.0.8", "64:ff9b::a00:8", "2002:a00:8::", "::a00:8"),
    ],
)
def test_private_addresses_are_known_in_every_spelling(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_public_addresses_pass(address):
    assert is_public(address)


def test_a_page_comes_with_its_prose_and_published_date(web, host):
    page = web.pages.whole(hit("http://paper.test/story", "Bridge reopens"), [cleared()])
    assert "replaced all of its cables" in page.text
    assert "Copyright" not in page.text
    assert (page.published_at, page.standing) == (datetime(2026, 3, 2, tzinfo=UTC), 1)
    assert (host.paths(), set(web.dialled)) == (["/robots.txt", "/story"], {PUBLIC})


@pytest.mark.parametrize("answers", [["192.168.0.9"], [PUBLIC, "169.254.7.7"]])
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_a_name_with_any_private_address_is_refused(web, answers, scheme):
    web.names["paper.test"] = [answers]
    assert "private" in web.refusal(f"{scheme}://paper.test/story")
    assert web.dialled == []


def test_a_redirect_to_a_private_address_is_refused(web, host):
    host.serve("/story", Answer(status=302, headers={"Location": "http://intranet.test/"}))
    assert "private" in web.refusal()
    assert set(web.dialled) == {PUBLIC}


def test_a_name_that_turns_private_between_requests_is_refused(web):
    web.names["paper.test"] = [[PUBLIC], ["10.1.2.3"]]
    assert "private" in web.refusal()
    assert web.dialled == [PUBLIC]


@pytest.mark.parametrize("url", ["ftp://paper.test/a", "http://user:pw@paper.test/", "http://[", "story.html"])
def test_only_plain_web_links_are_followed(web, url):
    assert "link" in web.refusal(url)
    assert web.dialled == []


@pytest.mark.parametrize(
    "robots", ["User-agent: *\nDisallow: /st*y$", "User-agent: nightproof\nDisallow: /", Answer(status=503)]
)
def test_robots_txt_is_obeyed(web, host, robots):
    host.serve("/robots.txt", robots)
    web.refusal()
    assert host.paths() == ["/robots.txt"]


def test_robots_txt_is_obeyed_after_a_redirect(web, host):
    host.serve("/robots.txt", "User-agent: *\nDisallow: /story")
    host.serve("/short", Answer(status=301, headers={"Location": "/story"}))
    assert "robots.txt" in web.refusal("http://paper.test/short")


def test_a_crawl_delay_is_obeyed(web, host):
    host.serve("/robots.txt", "User-agent: *\nCrawl-delay: 600")
    web.pages.get("http://paper.test/story", [cleared()])
    assert "pause" in web.refusal("http://paper.test/other")


def test_endless_redirects_and_huge_pages_are_given_up(web, host):
    host.serve("/loop", Answer(status=302, headers={"Location": "/loop"}))
    host.serve("/huge", html("x" * 4_000_000))
    assert "redirects more" in web.refusal("http://paper.test/loop")
    assert "larger" in web.refusal("http://paper.test/huge")


def test_failing_sites_do_not_suspend_the_fetching_of_others(web, host):
    host.serve("/down", Answer(status=500, headers={"Retry-After": "9999"}))
    for _ in range(4):
        web.refusal("http://paper.test/down")
    assert web.pages.get("http://paper.test/story", [cleared()]).ok
