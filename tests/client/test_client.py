from datetime import date

import pytest

from nightproof_client import ApiError, Nightproof, NotFoundError, UnreachableError


@pytest.fixture
def client(product, namespace):
    with product.served() as url, Nightproof(url, product.key, namespace=namespace) as client:
        yield client


def test_a_memory_is_added_found_updated_and_deleted(client):
    [stored] = client.add("The kayak is in the garage.", at=date(2025, 3, 1), tags=["gear"])["results"]
    assert stored["at"].startswith("2025-03-01")
    assert client.search("kayak")["results"][0]["id"] == stored["id"]
    assert "kayak" in client.context("Where is the kayak?")["text"]
    assert client.update(stored["id"], "The kayak is at the lake.")["tags"] == ["gear"]
    assert "edited" in [revision["kind"] for revision in client.history(stored["id"])]
    client.delete(stored["id"])
    with pytest.raises(NotFoundError):
        client.get(stored["id"])


def test_a_chat_keeps_who_said_what_and_drops_instructions(client):
    chat = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "I keep bees."}, {"type": "image_url"}]},
        {"role": "assistant", "content": None},
        {"role": "assistant", "content": "You like honey."},
    ]
    stored = client.add(chat, speaker="Ines", origin="user")["results"]
    assert [(each["text"], each["origin"], each["speaker"]) for each in stored] == [
        ("I keep bees.", "user", "Ines"),
        ("You like honey.", "ai", None),
    ]


def test_more_than_a_page_is_stored_and_listed_whole(client, monkeypatch):
    monkeypatch.setattr("nightproof_client.client._BATCH", 2)
    ids = [each["id"] for each in client.add_many([{"text": f"Shelf {n} is full."} for n in range(5)])["results"]]
    assert [each["id"] for each in client.get_all(status=["active", "flagged"])["results"]] == ids[::-1]
    assert len(client.get_all(limit=3)["results"]) == 3


def test_user_id_names_the_namespace_of_one_call(client, namespace):
    other = f"{namespace}/a b&c"
    client.add("The tent is blue.", user_id=other)
    assert client.get_all()["results"] == []
    assert client.delete_all(user_id=other) == 1


@pytest.mark.parametrize("id_", ["", "..", "a/b", "?x=1"])
def test_an_odd_id_reaches_no_other_route(client, id_):
    with pytest.raises(NotFoundError):
        client.get(id_)


def test_a_refusal_names_the_field(client):
    with pytest.raises(ApiError) as caught:
        client.add("x", confidence=7)
    assert (caught.value.status, caught.value.field) == (422, "confidence")


def test_a_service_that_is_down_is_unreachable(closed_port):
    with pytest.raises(UnreachableError, match="nightproof up"):
        Nightproof(f"http://127.0.0.1:{closed_port}", "key").search("x")
