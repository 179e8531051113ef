from datetime import timedelta

from app.domain.identity import now
from app.store import claims
from app.sweep.select import select

BACKDATE = """
MATCH (c:Claim {namespace: $namespace}) WHERE c.checked_at IS NOT NULL
SET c.checked_at = c.checked_at - duration({days: $days}), c.due_at = c.due_at - duration({days: $days})"""


def selected(product, moment=None, sources=("documents", "snapshot")):
    checks = select(product.graph, product.namespace, moment or now(), sources, everything=False)
    records = claims.get_many(product.graph, product.namespace, [check.claim_id for check in checks])
    return {records[check.claim_id].claim.text: check.reason for check in checks}


def test_checked_claims_rest_until_they_are_weak_for_a_week_or_stale(product):
    product.add("The Ostra footbridge was built in 1902.", origin="ai")
    product.add("The CEO of Microsoft is Satya Nadella.")
    product.add("Lu Xun was born in 1881.")
    assert set(selected(product).values()) == {"new"}
    product.sweep()
    assert selected(product) == {}

    product.cypher(BACKDATE, days=8)
    assert selected(product) == {"The Ostra footbridge was built in 1902.": "weak"}

    product.cypher(BACKDATE, days=200)
    assert selected(product) == {
        "The Ostra footbridge was built in 1902.": "inferred",
        "The CEO of Microsoft is Satya Nadella.": "stale",
    }


def test_an_often_recalled_claim_is_checked_sooner(product):
    product.add("Lu Xun was born in 1881.")
    product.sweep()
    product.cypher(BACKDATE, days=15)
    assert selected(product) == {}

    product.cypher("MATCH (m:Memory {namespace: $namespace}) SET m.recall_count = 9, m.recalled_at = datetime()")
    assert list(selected(product).values()) == ["recalled"]


def test_fresh_news_waits_a_day_and_an_old_fact_does_not(product):
    product.add("Norvik Shipping acquired Halden Freight yesterday.")
    product.add("Lu Xun was born in 1881.")

    assert list(selected(product)) == ["Lu Xun was born in 1881."]
    assert len(selected(product, now() + timedelta(hours=25))) == 2


def test_a_new_document_or_retriever_reopens_what_was_left_open(product):
    product.add("The Ostra footbridge was built in 1902.")
    product.add("Lu Xun was born in 1881.")
    product.sweep()
    reopened = {"The Ostra footbridge was built in 1902.": "new_source"}

    assert selected(product, sources=("snapshot", "wikipedia")) == reopened
    product.document("Notes on bridges.")
    assert selected(product) == reopened


def test_a_retracted_memory_is_never_selected(product):
    memory_id = product.add("Lu Xun was born in 1881.")
    product.call("POST", f"/memories/{memory_id}/retract")
    assert selected(product) == {}
    assert select(product.graph, product.namespace, now(), (), everything=True) == []
