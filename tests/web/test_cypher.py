import pytest

from app.domain.errors import InvalidInputError
from app.store.query_guard import require_harmless


def refusal(product, query, **fields):
    reply = product.request("POST", "/cypher", query=query, **fields)
    assert reply.status_code == 422, reply.text
    return reply.json["message"]


def test_a_query_gets_its_parameters_and_returns_plain_data(product):
    product.call("POST", "/memories", text="Owls hoot.", thread="birds")
    query = "MATCH p = (m:Memory {namespace: $namespace})-[e]->() RETURN m, e, p, date($day) AS day, 0.0 / 0 AS nan"
    table = product.call("POST", "/cypher", query=query, parameters={"day": "2026-03-14"})

    [[memory, edge, path, day, nan]] = table["rows"]
    assert (table["columns"], table["truncated"]) == (["m", "e", "p", "day", "nan"], False)
    assert (memory["properties"]["text"], edge["type"], len(path["nodes"])) == ("Owls hoot.", "DERIVED_FROM", 2)
    assert (day, nan) == ("2026-03-14", "nan")


def test_rows_past_the_limit_are_cut_off(product):
    table = product.call("POST", "/cypher", query="UNWIND range(1, 1000000) AS n RETURN n", limit=2)
    assert (table["rows"], table["truncated"]) == ([[1], [2]], True)


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Memory {namespace: $namespace})",
        "MATCH (m:Memory {namespace: $namespace}) DETACH DELETE m",
        "MATCH (m:Memory {namespace: $namespace}) CALL (m) { SET m.text = 'x' } RETURN 1",
    ],
)
def test_a_write_is_refused_and_changes_nothing(product, query):
    product.call("POST", "/memories", text="Owls hoot.")
    before = product.everything()
    assert "may only read" in refusal(product, query)
    assert product.everything() == before


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM $file AS row RETURN row",
        "RETURN COLLECT { load/* */csv FROM $file AS row RETURN row }",
        "\\u004cOAD CSV FROM $file AS row RETURN row",
        "LOAD\u00a0CSV FROM $file AS row RETURN row",
        "CALL db.stats.clear('QUERIES')",
        "CALL `db`.stats.clear('QUERIES')",
        "CALL db . stats . clear",
        "RETURN apoc.version()",
        "TERMINATE TRANSACTION $id",
    ],
)
def test_what_a_read_transaction_would_allow_is_refused_by_its_text(query):
    with pytest.raises(InvalidInputError):
        require_harmless(query)


@pytest.mark.parametrize(
    "query",
    [
        "RETURN 'LOAD CSV, CALL x.y() 房租' AS `名` // CALL z",
        "CALL db.labels() YIELD label RETURN count(label)",
        "WITH {recall: 1} AS m CALL (m) { RETURN m.recall AS n } RETURN n, duration.between(date(), date())",
        "WITH {a: 1} AS m WHERE m.a IN ([1]) AND (m.a > 0) RETURN m.a",
    ],
)
def test_ordinary_reading_passes(product, query):
    assert len(product.call("POST", "/cypher", query=query)["rows"]) == 1


def test_a_mistake_is_named_in_one_line(product):
    assert "\n" not in refusal(product, "MATCH (n RETURN n")
    assert "absent" in refusal(product, "RETURN $absent")
    assert "64 bits" in refusal(product, "RETURN $n", parameters={"n": 2**70})
    assert "takes namespace, words" in refusal(product, ..., saved="history_of_a_memory", parameters={"odd": 1})
    assert "either" in refusal(product, ...)
    assert product.request("POST", "/cypher", saved="odd").status_code == 404


def test_a_query_that_takes_too_long_is_ended(product):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN count(a + b)"
    assert "took more than 0.1 s" in refusal(product, endless, timeout_s=0.1)
