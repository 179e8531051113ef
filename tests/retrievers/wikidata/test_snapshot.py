import bz2
import gzip
import json

import pytest

from retrievers.errors import NotConfiguredError
from retrievers.sources import snapshot
from retrievers.wikidata.calendars import to_gregorian, to_julian
from retrievers.wikidata.snapshot import Snapshot, SnapshotError
from retrievers.wikidata.snapshot_loader import load
from tests.remote_host import cleared, local_context
from tests.retrievers.wikidata.atlas import item, time

TURTLE = b"""@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
wd:Q1 rdfs:label "Harbour Works"@en ; wdt:P571 "1902-01-01T00:00:00Z"^^xsd:dateTime .
"""
JSON_LINE = json.dumps(item("Q2", {"zh-hant": "臨海書店"}, P571=time(1931))).encode() + b"\n"


def add(home, name, content, **options):
    (home / name).write_bytes(content)
    return load(home, home / name, **options)


def founded(retriever, name):
    (outcome,) = retriever.find([cleared(name, "founded in", value_kinds={"date"})])
    return [finding.text for finding in outcome.findings]


def test_a_running_retriever_sees_each_load_and_keeps_the_earlier_ones(tmp_path):
    assert add(tmp_path, "a.ttl.gz", gzip.compress(TURTLE)) == 2
    retriever = snapshot.build(local_context(tmp_path))
    assert founded(retriever, "临海书店") == []

    add(tmp_path, "b.jsonl.bz2", bz2.compress(JSON_LINE))
    add(tmp_path, "a.ttl", TURTLE)

    assert founded(retriever, "Harbour Works") == ["Harbour Works, inception: 1902"]
    assert founded(retriever, "临海书店") == ["臨海書店, inception: 1931"]


def test_without_a_snapshot_the_retriever_is_off(tmp_path):
    with pytest.raises(NotConfiguredError, match="snapshot load"):
        snapshot.build(local_context(tmp_path))


def test_progress_ends_at_the_size_of_the_file(tmp_path):
    seen = []

    add(tmp_path, "a.ttl", TURTLE, progress=lambda read, size: seen.append((read, size)))

    assert seen[-1] == (len(TURTLE), len(TURTLE))


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("b.json", JSON_LINE + b'{"id": \n', "line 2"),
        ("b.json", JSON_LINE + b"[1, 2]\n", "line 2"),
        ("b.json.gz", gzip.compress(JSON_LINE)[:-12], "unchanged"),
        ("b.nt.bz2", b"plain text", "unchanged"),
        ("b.nt", b"not a triple\n", "line 1"),
        ("b.nt", b"", "no triples"),
        ("b.csv", b"a,b\n", "no known format"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_whole_and_loses_nothing(tmp_path, name, content, problem):
    add(tmp_path, "a.ttl", TURTLE)

    with pytest.raises(SnapshotError, match=problem):
        add(tmp_path, name, content)

    assert Snapshot(tmp_path).knows("Harbour Works")
    assert not Snapshot(tmp_path).knows("臨海書店")
    assert add(tmp_path, "c.json", JSON_LINE)


def test_two_loads_do_not_run_at_once(tmp_path):
    with Snapshot(tmp_path).locked(), pytest.raises(SnapshotError, match="Another load"):
        add(tmp_path, "a.ttl", TURTLE)


def test_a_name_is_known_only_whole(tmp_path):
    known = Snapshot(tmp_path)
    assert not known.knows("Harbour Works")

    add(tmp_path, "a.ttl", TURTLE)
    assert [known.knows(name) for name in ("Harbour Works", "Harbour", "Harbour Secret Works", "")] == [
        True,
        False,
        False,
        False,
    ]

    known.remove()
    assert not known.knows("Harbour Works")


@pytest.mark.parametrize(
    ("julian", "gregorian"),
    [((1582, 10, 5), (1582, 10, 15)), ((1917, 10, 25), (1917, 11, 7)), ((-43, 3, 15), (-43, 3, 13))],
)
def test_calendars_convert_both_ways(julian, gregorian):
    assert (to_gregorian(julian), to_julian(gregorian)) == (gregorian, julian)


@pytest.mark.slow
def test_a_real_dump_loads(shared, tmp_path):
    assert load(tmp_path, shared / "data/wikidata/entities.json.gz") > 50_000


def test_a_statement_needs_no_truthy_triple_and_a_plain_date_keeps_its_day(tmp_path):
    statement = b"""wd:Q3 rdfs:label "Quay Mill"@en ; <http://www.wikidata.org/prop/P571> wd:S1 .
    wd:S1 <http://www.wikidata.org/prop/statement/P571> "1911-04-01"^^xsd:date ."""
    add(tmp_path, "a.ttl", TURTLE + statement)

    assert founded(snapshot.build(local_context(tmp_path)), "Quay Mill") == ["Quay Mill, inception: 1 April 1911"]
