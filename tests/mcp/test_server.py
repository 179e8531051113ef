"""The server as an assistant meets it: through the official SDK's client, in front of the whole service."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import anyio
import httpx2
import pytest
import requests
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client

from app.mcp.server import build_server
from app.runtime.ports import free_port, is_listening
from nightproof_client import Nightproof
from tests.mcp.assistant import call, first_id
from tests.waiting import eventually

COMMAND = str(Path(sys.executable).with_name("nightproof"))


@pytest.fixture
def memory(service, namespace):
    with Nightproof(service.url, service.key, namespace=namespace) as client:
        yield client


@pytest.fixture
def server(service, namespace):
    return build_server(lambda: Nightproof(service.url, service.key, namespace=namespace))


@pytest.fixture
def environment(service, namespace):
    return {"NIGHTPROOF_URL": service.url, "NIGHTPROOF_API_KEY": service.key, "NIGHTPROOF_NAMESPACE": namespace}


def test_seven_tools_are_described_briefly_and_none_is_destructive():
    async def listed():
        async with Client(build_server(Nightproof)) as client:
            return (await client.list_tools()).tools

    tools = anyio.run(listed)
    assert [tool.name for tool in tools] == ["remember", "recall", "profile", "check", "explain", "review", "forget"]
    assert [tool.name for tool in tools if tool.annotations.destructive_hint] == []
    assert all(tool.description for tool in tools)
    assert sum(len(tool.model_dump_json(exclude_none=True)) for tool in tools) < 9000


def test_a_service_that_is_not_running_is_an_error_that_says_what_to_do(closed_port):
    reply = call(build_server(lambda: Nightproof(f"http://127.0.0.1:{closed_port}", "key")), "recall", query="tea")
    assert re.match(r"ERROR .*`nightproof up`", reply)


def test_check_answers_in_its_time_even_if_the_worker_says_nothing(product, monkeypatch):
    monkeypatch.setattr("app.mcp.tools._CHECK_S", 0.1)
    monkeypatch.setattr("app.web.api.sweeps._TO_ANSWER_S", 0)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        product.configure(worker_port=mute.getsockname()[1])
        with product.served() as url:
            reply = call(build_server(lambda: Nightproof(url, product.key)), "check", text="Died: 1837", context="Bach")
    assert re.fullmatch(r".*\nunchecked 0.30.\nNot fully checked: \"the time ran out.*", reply)


def test_an_inference_never_passes_as_the_users_word(server, memory):
    said = first_id(call(server, "remember", text="I run every morning.", origin="user"))
    inferred = first_id(call(server, "remember", text="The user is probably fit.", derived_from=[said]))
    assert [memory.get(id_)["origin"] for id_ in (said, inferred)] == ["user", "ai"]
    assert 'an assistant: "The user is probably fit."' in call(server, "recall", query="Is the user fit?")
    for disguise in (
        {"origin": "user", "derived_from": [said]},
        {"origin": "user", "source": "a.md"},
        {"origin": "external"},
    ):
        assert call(server, "remember", text="The user likes marathons.", **disguise).startswith("ERROR")
    assert (
        call(server, "remember", text="I run every morning.")
        == f"Already stored as {said}: the user's word through an assistant."
    )
    assert len(memory.get_all()["results"]) == 2


def test_recall_is_short_and_paged(server, memory):
    memory.add_many(
        [{"text": f"Crate {number} holds lanterns{', lamps' * 200 * (number < 2)}."} for number in range(10)]
    )
    eventually(lambda: memory.request("GET", "/v1/status")["backlog"] == 0)
    first = call(server, "recall", query="lanterns")
    offset = int(re.search(r"offset=(\d+)", first)[1])
    second = call(server, "recall", query="lanterns", offset=offset)
    assert len(first) < 5000
    assert sorted(re.findall(r"Crate (\d)", first + second)) == list("0123456789")


def test_a_wrong_memory_is_checked_explained_reviewed_and_then_recalled_corrected(server, memory):
    memory.add_documents([{"text": "Nokia was founded in 1865.", "title": "Nokia", "trusted": True}])
    wrong = first_id(call(server, "remember", text="Nokia was founded in 1965.", origin="user"))
    memory.sweep(everything=True)
    assert "doubted" in call(server, "check", text="Nokia was founded in 1901.")
    assert 'contradicts it: "Nokia was founded in 1865."' in call(server, "explain", memory_id=wrong)
    review_id = first_id(call(server, "recall", query="When was Nokia founded?"), "review")
    assert f"Review {review_id}" in call(server, "review")
    assert call(server, "review", ruling="accept").startswith("ERROR")
    assert "1865" in call(server, "review", review_id=review_id, ruling="accept")
    recalled = call(server, "recall", query="When was Nokia founded?")
    assert ("1865" in recalled, "1965" in recalled) == (True, False)
    assert call(server, "review") == "There are no open questions."


def test_the_command_speaks_stdio(memory, environment):
    memory.add("我家的猫叫团子。")
    assert "团子" in call(StdioServerParameters(command=COMMAND, args=["mcp"], env=environment), "recall", query="猫")


def test_the_command_speaks_http_to_those_with_the_key(service, memory, environment):
    memory.add("The spare key is with Noor.")
    port, key = free_port(), {"Authorization": f"Bearer {service.key}"}
    url = f"http://127.0.0.1:{port}/mcp"

    async def recall():
        async with (
            httpx2.AsyncClient(headers=key, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            return (await client.call_tool("recall", {"query": "spare key"})).content[0].text

    with subprocess.Popen([COMMAND, "mcp", "--http", "--port", str(port)], env=environment) as process:
        try:
            eventually(lambda: is_listening(port))
            assert "Noor" in anyio.run(recall)
            with requests.Session() as session:
                session.trust_env = False
                refused = [{}, {"Authorization": "Bearer wrong"}, key | {"Host": "other.example"}]
                assert [session.post(url, json={}, headers=each).status_code for each in refused] == [401, 401, 421]
        finally:
            process.terminate()


def test_http_does_not_start_without_a_key(tmp_path):
    ended = subprocess.run([COMMAND, "mcp", "--http"], env={"NIGHTPROOF_HOME": str(tmp_path)}, capture_output=True)
    assert (ended.returncode, b"API key" in ended.stderr) == (1, True)
