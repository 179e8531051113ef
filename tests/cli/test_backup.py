import csv
import gzip
import json
import stat

import pytest

from app.store import restore


def contents(product):
    nodes = product.cypher(
        "MATCH (n {namespace: $namespace}) WHERE NOT n:Outbox RETURN labels(n) AS labels, n {.*, changed_at: 0} AS own,"
        " [(n)-[r]->(m) | [type(r), properties(r), m.id]] AS edges"
    )
    described = [(node["labels"], node["own"], sorted(map(canonical, node["edges"]))) for node in nodes]
    return sorted(map(canonical, described))


def canonical(value):
    return json.dumps(value, sort_keys=True, default=lambda moment: moment.to_native().timestamp())


@pytest.fixture
def exported(local, product, tmp_path):
    def exported(name="all.jsonl.gz"):
        assert local("export", tmp_path / name, "-n", product.namespace).status == 0
        return tmp_path / name

    return exported


def rewritten(file, change):
    lines = change([json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()])
    file.write_bytes(gzip.compress("".join(f"{json.dumps(line)}\n" for line in lines).encode()))
    return file


def test_a_round_trip_loses_nothing_and_the_history_still_works(local, exported, product):
    memory_id = product.add("Apple was founded in 1985.", tags=["firms"], metadata={"$datetime": "名\u2028"})
    product.document("Apple was founded in 1976 in Los Altos.", title="Apple", trusted=True)
    product.call("POST", "/privacy/rules", kind="name", value="Anselm")
    sweep_id = product.sweep()["sweep"]["id"]
    product.call("POST", "/memories", text="This one is not analysed yet.")
    before, file = contents(product), exported()
    product.call("DELETE", "/namespaces")

    assert local("restore", file, "--json").data["namespaces"] == [product.namespace]
    assert contents(product) == before
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    product.analyse()
    assert dict(product.services.mirror.drift(product.namespace)) == {"missing": 0, "orphaned": 0}
    assert local("undo", "--sweep", sweep_id).status == 0
    assert product.memory(memory_id)["confidence"] == 0.8


def test_neither_command_overwrites_anything(local, exported, product):
    product.add("Herons wade.")
    file, before = exported(), contents(product)
    assert "exists already" in local("export", file).err
    assert "is not empty" in local("restore", file).err
    assert contents(product) == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: lines[:-2] + lines[-1:], "counts other"),
        (lambda lines: [lines[0] | {"version": 99}, *lines[1:]], "newer Nightproof"),
        (lambda lines: [lines[0] | {"graph_format": 999}, *lines[1:]], "newer Nightproof"),
        (lambda lines: [lines[0] | {"namespaces": ["other"]}, *lines[1:]], "does not name"),
        (lambda lines: [{"text": "Herons wade."}], "nightproof import"),
        (lambda lines: [lines[0], lines[1], lines[1] | {"node": 1}, {"nodes": 2, "edges": 0}], "Neo4j refused"),
    ],
)
def test_a_bad_export_is_refused_and_leaves_nothing(local, exported, product, change, cause):
    product.add("Herons wade in Lake Turkana.")
    file = rewritten(exported(), change)
    product.call("DELETE", "/namespaces")

    outcome = local("restore", file)
    assert (outcome.status, cause in outcome.err) == (1, True), outcome.err
    assert "Herons" not in product.everything()
    assert product.namespace not in restore.unfinished(product.graph)


def test_an_export_of_an_older_graph_format_is_migrated(local, exported, product):
    product.add("Herons wade.")
    file = rewritten(exported(), lambda lines: [lines[0] | {"graph_format": 6}, *lines[1:]])
    product.call("DELETE", "/namespaces")
    assert (local("restore", file).status, product.texts()) == (0, ["Herons wade."])


def test_a_table_keeps_formulas_as_text_and_can_be_imported(local, exported, product):
    texts = ["'=already quoted", "-5 degrees, and 大雪", '=HYPERLINK("http://example.org")']
    for text in texts:
        product.call("POST", "/memories", text=text, speaker="@ana", confidence=0.6, metadata={"a": 1})
    file = exported("all.csv")
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [(row["text"], row["speaker"]) for row in rows] == [(f"'{text}", "'@ana") for text in texts]

    product.call("DELETE", "/namespaces")
    assert local("import", file).status == 0
    found = product.call("GET", "/memories")["results"]
    assert [(m["text"], m["speaker"], m["prior"], m["metadata"]) for m in found[::-1]] == [
        (text, "@ana", 0.6, {"a": 1}) for text in texts
    ]
