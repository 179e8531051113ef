from datetime import datetime

import pytest

from app.domain.errors import NotFoundError
from app.domain.identity import now
from app.memory.recall.validity import true_at


@pytest.fixture
def homes(shelf):
    days = {"Turin": "2020-01-01", "Ghent": "2022-06-01", "Perth": "2024-03-01"}
    found = shelf.add(*({"text": f"I live in {city}.", "at": day} for city, day in days.items()))
    shelf.supersede(found[0], found[1])
    shelf.supersede(found[1], found[2])
    return [shelf.get(memory) for memory in found]


def test_as_of_finds_what_was_true_up_to_midnight_in_the_users_zone(shelf, homes):
    assert shelf.texts("where do I live") == ["I live in Perth."]
    assert shelf.texts("where do I live", as_of="2019-12-31T23:59:59") == []
    assert shelf.texts("where do I live", as_of="2022-05-31T23:59:59") == ["I live in Turin."]
    [found] = shelf.search("where do I live", as_of="2022-06-01").results
    assert found.text == "I live in Ghent."
    assert found.caveat == "Past: it held until 2024-03-01. Replaced by “I live in Perth.”."


def test_true_at_follows_the_succession_both_ways(shelf, homes):
    turin, _, perth = homes
    assert true_at(shelf.graph, perth, datetime.fromisoformat("2021-01-01T00:00Z")).id == turin.id
    assert true_at(shelf.graph, turin, now()).id == perth.id
    with pytest.raises(NotFoundError, match="known_at"):
        true_at(shelf.graph, perth, datetime.fromisoformat("2010-01-01T00:00Z"))


def test_known_at_finds_what_had_been_recorded_as_it_then_stood(shelf):
    [old] = shelf.add("I live in Turin.", at="2020-01-01")
    before_the_news = now()
    [new] = shelf.add("I live in Ghent.", at="2022-06-01")
    shelf.supersede(old, new)
    assert shelf.texts("where do I live", as_of="2023-01-01") == [new.text]
    [found] = shelf.search("where do I live", as_of="2023-01-01", known_at=before_the_news).results
    assert (found.text, found.status, found.caveat) == (old.text, "active", None)


def test_an_expired_memory_is_marked_past_and_comes_after_the_current_one(shelf):
    shelf.add("I am staying in room 12.", at="2024-01-01")
    shelf.add("I am staying in room 14.", at="2024-02-01", expires_at="2024-02-05")
    assert [each.caveat for each in shelf.search("which room").results] == [None, "Past: it held until 2024-02-05."]
    assert len(shelf.texts("which room", as_of="2024-02-04")) == 2
    assert shelf.texts("which room", as_of="2024-02-05") == ["I am staying in room 12."]


def test_what_was_corrected_was_never_true(shelf):
    wrong, right = shelf.add("The lease began in 2018.", "The lease began in 2019.", at="2023-01-01")
    shelf.supersede(wrong, right)
    assert shelf.texts("lease", as_of="2023-01-01") == [right.text]
