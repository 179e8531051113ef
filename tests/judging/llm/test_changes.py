from dataclasses import replace

import pytest

from app.judging.relations import judge
from tests.judging.llm.chat_host import chat_host, completion

REPLACES = {"quote": "moved to Madrid", "same_thing": True, "relation": "replaces"}


@pytest.fixture
def unsure(product, monkeypatch):
    """Gives the earlier memory and the requests, once a pair of which the local models are unsure was compared."""
    for bar in ("_TO_REPLACE", "_TO_REPLACE_ON_A_SIGN"):
        monkeypatch.setattr(judge, bar, 1.1)
    local = product.services.relation_judge

    def compare(answer, **settings):
        with chat_host() as host:
            host.replies = [completion(answer)]
            product.configure(llm_url=host.url, llm_judging_model="judge-1", **settings)
            del product.services.relation_judge
            product.services.relation_judge = replace(local, referee=product.services.relation_judge.referee)
            old = product.add("I live in Lyon.", at="2025-01-10")
            product.add("I moved to Madrid.", at="2025-03-04")
        memory = product.memory(old)
        return memory["status"], len(memory["conflicts"]), len(host.bodies)

    return compare


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (REPLACES, ("superseded", 1, 1)),
        (REPLACES | {"relation": "compatible"}, ("active", 0, 1)),
        (REPLACES | {"quote": "moved to Rome"}, ("active", 1, 1)),
    ],
)
def test_an_llm_decides_an_unsure_pair_if_it_quotes_the_memory(unsure, answer, outcome):
    assert unsure(answer) == outcome


def test_a_remote_llm_gets_no_pair(unsure):
    assert unsure(REPLACES, llm_remote=True, online=True) == ("active", 1, 0)
