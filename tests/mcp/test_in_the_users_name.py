"""Whatever an assistant does is marked as coming through it, and the user can take it back."""

from functools import partial

import pytest

from app.cli.main import run
from app.mcp.server import build_server
from nightproof_client import ApiError, Nightproof
from tests.mcp.assistant import call, first_id
from tests.web.pages.visitor import Visitor


@pytest.fixture
def connect(product):
    with product.served() as url:
        yield partial(Nightproof, url, product.key, namespace=product.namespace)


@pytest.fixture
def tool(connect):
    return partial(call, build_server(connect))


def undo_latest(product, cause):
    latest = product.call("GET", "/relayed")["results"][0]
    assert (latest["cause"], latest["author"], latest["undone"]) == (cause, "owner via MCP", False)
    product.call("POST", f"/revisions/{latest['revision_id']}/undo")
    assert product.call("GET", "/relayed")["results"][0]["undone"]


def test_forget_retracts_and_leaves_the_erasing_to_the_user(product, tool, connect):
    id_ = product.add("The shed password is fern-2210.")
    reply = tool("forget", memory_id=id_)
    assert (f"`nightproof forget {id_} -n {product.namespace}`" in reply, "fern-2210" in reply) == (True, False)
    assert tool("recall", query="shed") == "No memory bears on that."
    with pytest.raises(ApiError, match="cannot erase"):
        connect().for_assistant().delete(id_)

    undo_latest(product, "An assistant retracted it.")
    assert id_ in tool("recall", query="shed")


def test_what_it_stores_is_marked_and_undoing_that_brings_back_what_it_replaced(product, tool):
    own = product.add("I live in Lyon.", at="2024-01-01")
    told = first_id(tool("remember", text="I moved to Madrid.", origin="user"))
    product.analyse()
    assert [(each["status"], each["relayed"]) for each in map(product.memory, (own, told))] == [
        ("superseded", False),
        ("active", True),
    ]
    assert 'the user (through an assistant): "I moved to Madrid."' in tool("recall", query="Madrid")
    page = Visitor(product).sign_in(product.key).open(f"/memories/{told}")
    assert ("through an assistant" in page.text, "Undo" in page.all("//main//button")) == (True, True)

    undo_latest(product, "An assistant stored it.")
    assert product.texts() == ["I live in Lyon."]


def test_its_repeat_leaves_the_users_memory_as_it_was(product, tool):
    before = product.memory(product.add("I live in Lyon.", at="2024-01-01"))
    assert tool("remember", text="I live in Lyon.", origin="user").startswith("Already stored")
    assert (product.memory(before["id"]), product.call("GET", "/relayed")["results"]) == (before, [])


def test_each_of_its_rulings_is_marked_and_can_be_undone(product, tool):
    id_ = product.add("Apple was founded in 1985.")
    product.sweep()
    [question], before = product.questions(), product.memory(id_)
    rulings = {
        "The user confirmed it": {"ruling": "confirm"},
        "The user set the question aside": {"ruling": "ignore"},
        "The user accepted the proposal": {"ruling": "accept"},
        "The user corrected it": {"ruling": "correct", "text": "Apple was founded in 1977."},
    }
    for cause, answer in rulings.items():
        assert tool("review", review_id=question["id"], **answer).startswith("Recorded")
        undo_latest(product, f"{cause}, says an assistant.")
        assert [each["id"] for each in product.questions()] == [question["id"]]
        assert (product.texts(), product.memory(id_)["confidence"]) == ([before["text"]], before["confidence"])


def test_a_ruling_that_changes_no_memory_can_be_undone_too(product, tool, connect, monkeypatch, capsys):
    one, other = product.add("Owls hoot."), product.add("Tea is served at four.")
    first = product.dispute(one, other)
    product.dispute(one, product.add("The shed is green."))
    product.dispute(other, product.add("The bus leaves at nine."))
    tool("review", review_id=first, ruling="ignore")
    latest = product.history(one)[-1]
    assert (latest["kind"], latest["after"]) == ("ruled", {})

    monkeypatch.setenv("NIGHTPROOF_URL", connect().url)
    monkeypatch.setenv("NIGHTPROOF_API_KEY", product.key)
    assert run(["relayed", "-n", product.namespace]) == 0
    assert latest["id"] in capsys.readouterr().out
    undo_latest(product, "The user set the question aside, says an assistant.")
    assert len(product.questions()) == 3


def test_facts_are_stored_one_by_one_and_each_replaces_what_it_names(product, tool):
    old = product.add("The linter is flake8. The docs are built with Sphinx.", at="2025-01-01")
    facts = [{"text": "Ruff checks the style.", "replaces": [old]}, {"text": "I review on Fridays."}]

    assert tool("remember", facts=facts, origin="user").count("Stored as") == 2
    product.analyse()

    assert product.memory(old)["current_text"] == "The docs are built with Sphinx."
    assert "flake8" not in tool("profile")
    assert tool("remember", text="x", facts=facts).startswith("ERROR")
    assert "there is no memory" in tool("remember", text="Black formats it.", replaces=["0" * 32])
