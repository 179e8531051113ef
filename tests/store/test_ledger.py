from datetime import UTC, datetime, timedelta

import pytest

from app.store.ledger import GraphLedger, forget_requests
from retrievers.http.cache import ReplyCache
from retrievers.http.outbound import Sending
from retrievers.http.reply import Reply
from tests.remote_host import cleared

NOON = datetime(2026, 5, 4, 12, tzinfo=UTC)


@pytest.fixture
def ledger(graph, namespace):
    ledger = GraphLedger(graph)
    for hour, (source, *claim_ids) in enumerate([("gdelt", "a"), ("wikipedia", "a", "b"), ("gdelt", "c")]):
        for space in (namespace, f"{namespace}-2"):
            at, url = NOON + timedelta(hours=hour), f"https://source.test/{hour}"
            ledger.open(Sending(namespace=space, claim_ids=claim_ids, source=source, method="GET", url=url, at=at))
    return ledger


def hours(page):
    return [int(entry.url[-1]) for entry in page.results]


def test_entries_are_paged_and_filtered_newest_first(ledger, namespace):
    assert (hours(ledger.page(namespace, limit=2, offset=1)), ledger.page(namespace, limit=1).total) == ([1, 0], 3)
    assert hours(ledger.page(namespace, source="gdelt")) == [2, 0]
    assert hours(ledger.page(namespace, claim_id="b")) == [1]
    assert hours(ledger.page(namespace, since=NOON + timedelta(hours=1))) == [2, 1]


@pytest.mark.parametrize(("claim_ids", "left"), [(["a"], [2]), ([], [2, 1, 0]), (None, [])])
def test_forgetting_erases_entries_and_replies_of_one_namespace(graph, ledger, namespace, tmp_path, claim_ids, left):
    cache = ReplyCache(tmp_path)
    cache.put("key", Reply(200, {}, b"{}"), [cleared(namespace=namespace, claim_id="a")])
    forget_requests(graph, ReplyCache(tmp_path), namespace, claim_ids)
    assert hours(ledger.page(namespace)) == left
    assert (cache.get("key", []) is None) == (0 not in left)
    assert ledger.page(f"{namespace}-2").total == 3


def test_a_reply_that_comes_after_forgetting_revives_nothing(graph, ledger, namespace, tmp_path):
    entry = ledger.page(namespace).results[0]
    forget_requests(graph, ReplyCache(tmp_path), namespace, None)
    ledger.close(namespace, entry.id, "answered 200")
    assert ledger.page(namespace).total == 0
