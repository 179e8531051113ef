import json

import pytest

from app.domain.limits import BATCH_ITEMS, BODY_BYTES, MEMORY_CHARACTERS


def post(product, data, path="/v1/memories"):
    return product.http.post(path, data=data, headers={"Authorization": f"Bearer {product.key}"})


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({}, "text"),
        ({"text": " \n\u200b"}, "text"),
        ({"text": "\ud800"}, "text"),
        ({"text": 7}, "text"),
        ({"text": "x" * (MEMORY_CHARACTERS + 1)}, "text"),
        ({"text": "x", "at": "next week"}, "at"),
        ({"text": "x", "at": "2024"}, "at"),
        ({"text": "x", "at": "0001-01-01T00:00+05:00"}, "at"),
        ({"text": "x", "origin": "corrected"}, "origin"),
        ({"text": "x", "confidence": 1.5}, "confidence"),
        ({"text": "x", "speeker": "Ines"}, "speeker"),
        ({"text": "x", "namespace": ""}, "namespace"),
        ({"text": "x", "metadata": {"a": [[[[[[[[[1]]]]]]]]]}}, "metadata"),
    ],
)
def test_bad_input_names_its_field(product, fields, field):
    reply = post(product, json.dumps(fields))
    assert (reply.status_code, reply.json["field"]) == (422, field)
    assert reply.json["message"].startswith(f"{field}: ")


@pytest.mark.parametrize(
    ("data", "status"),
    [("{", 400), (b"\xff", 400), ("[]", 422), ("[" * 10**5, 400), (b" " * (BODY_BYTES + 1), 413)],
    ids=["cut off", "not UTF-8", "no object", "too deep", "too large"],
)
def test_a_bad_body_is_refused_with_its_cause(product, data, status):
    reply = post(product, data)
    assert (reply.status_code, reply.json["field"]) == (status, "body")


def test_a_batch_with_one_bad_item_names_it_and_stores_none(product):
    reply = product.request("POST", "/memories/batch", memories=[{"text": "Owls hoot."}, {"text": ""}])
    assert reply.json["field"] == "memories.1.text"
    assert product.request("POST", "/memories/batch", memories=[{"text": "x"}] * (BATCH_ITEMS + 1)).status_code == 422
    assert product.call("GET", "/memories")["results"] == []


def test_lists_are_paged_and_filtered(product):
    batch = [{"text": f"Note {n}.", "origin": "ai" if n % 2 else "user", "at": f"2026-01-0{n + 1}"} for n in range(5)]
    product.call("POST", "/memories/batch", memories=batch)

    def listed(**fields):
        return [each["text"][5] for each in product.call("GET", "/memories", **fields)["results"]]

    assert listed(limit=2) == ["4", "3"]
    assert listed(cursor=product.call("GET", "/memories", limit=2)["next_cursor"]) == ["2", "1", "0"]
    assert listed(origin="ai,external") == listed(max_confidence=0.5) == ["3", "1"]
    assert listed(since="2026-01-02", until="2026-01-04") == ["2", "1"]


def test_syntax_in_a_namespace_or_a_text_is_only_text(product):
    product.namespace += "') DETACH DELETE n // AND * a/b 房"
    memory_id = product.add('C++ and "OPS-2291" use a/b AND *.')
    assert product.call("POST", "/search", query="OPS-2291 AND (")["results"][0]["id"] == memory_id


def test_the_openapi_file_has_every_route(product):
    spec = product.http.get("/openapi.json").json
    routes = {rule.rule.replace("<", "{").replace(">", "}") for rule in product.app.url_map.iter_rules()}
    assert {route for route in routes if route.startswith("/v1/")} <= spec["paths"].keys()
    assert "text" in spec["components"]["schemas"]["NewMemory"]["required"]


def test_health_says_that_the_worker_is_silent(product, closed_port):
    product.configure(worker_port=closed_port)
    reply = product.http.get("/health")
    assert reply.status_code == 503
    assert any("worker" in problem for problem in reply.json["problems"])


def test_a_repeated_filter_reads_every_value_and_a_repeated_single_value_is_refused(product):
    for origin in ("user", "ai", "external"):
        product.call("POST", "/memories", text=f"From {origin}.", origin=origin)
    assert product.texts(origin=["ai", "user"]) == product.texts(origin="ai,user") == ["From ai.", "From user."]
    refused = product.request("GET", "/memories", tag=["a", "b"])
    assert (refused.status_code, refused.json["field"]) == (422, "tag")
