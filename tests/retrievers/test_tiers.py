import threading
from importlib.metadata import EntryPoint

import pytest

from retrievers import registry, tiers
from retrievers.contract import Finding, Outcome
from retrievers.sources.documents import Documents
from tests.remote_host import cleared

FOUND = Outcome(state="found", findings=(Finding(text="It opened in 1931."),))


class Source:
    tier = "knowledge"

    def __init__(self, name, find, remote=True):
        self.name, self.find, self.remote = name, find, remote


def finds(queries):
    return [FOUND] * len(queries)


def build_almanac(context):
    return Source("almanac", finds)


def test_retrievers_run_side_by_side_and_sign_their_findings():
    both = threading.Barrier(2)

    def meet(queries):
        both.wait(5)
        return finds(queries)

    outcomes = tiers.ask([Source("a", meet), Source("b", meet)], [cleared()], 30)
    assert [outcomes[name][0].findings[0].retriever for name in "ab"] == ["a", "b"]


@pytest.mark.parametrize("find", [lambda _: {}["key=hunter2"], lambda _: [], lambda _: [None]])
def test_a_broken_retriever_fails_alone_and_its_message_is_not_kept(find, caplog):
    outcomes = tiers.ask([Source("bad", find), Source("good", finds)], [cleared()], 30)
    assert (outcomes["bad"][0].state, outcomes["good"][0].state) == ("failed", "found")
    assert "hunter2" not in f"{outcomes} {[line for line in caplog.text.splitlines() if 'lambda' not in line]}"


def test_the_deadline_binds_remote_retrievers_only(monkeypatch):
    monkeypatch.setattr(tiers, "_GRACE_S", 0)
    over = threading.Event()

    def waits(seconds):
        return lambda queries: (over.wait(seconds), finds(queries))[1]

    outcomes = tiers.ask([Source("far", waits(30)), Source("near", waits(0.2), remote=False)], [cleared()], 0.01)
    over.set()
    assert (outcomes["far"][0].state, outcomes["near"][0].state) == ("failed", "found")


def test_a_remote_retriever_sees_only_cleared_queries_of_one_namespace_at_a_time():
    batches = []

    def note(queries):
        batches.append([query.claim_id for query in queries])
        return finds(queries)

    queries = [cleared(claim_id="a"), cleared(claim_id="b", cleared=False), cleared(claim_id="c", namespace="other")]
    outcomes = tiers.ask([Source("far", note)], queries, None)["far"]
    assert batches == [["a"], ["c"]]
    assert [outcome.state for outcome in outcomes] == ["found", "failed", "found"]


def test_documents_are_searched_in_each_querys_own_namespace():
    def search(namespace, texts):
        return [[Finding(text=text)] if namespace == "mine" else [] for text in texts]

    outcomes = Documents(search).find([cleared(namespace="mine", text="Whole claim"), cleared(namespace="theirs")])
    assert [(each.state, [finding.text for finding in each.findings]) for each in outcomes] == [
        ("found", ["Whole claim"]),
        ("empty", []),
    ]


def test_each_retriever_that_is_off_has_its_reason(context):
    loaded = registry.load(context(online=False, sources="memories, documents,wikipedia,brave,altavista"))
    assert [retriever.name for retriever in loaded.retrievers] == ["documents"]
    assert "--online" in loaded.off["wikipedia"]
    assert "brave_key" in loaded.off["brave"]
    assert "`sources`" in loaded.off["gdelt"]
    assert "no such retriever" in loaded.off["altavista"]
    assert "memories" not in loaded.off


def test_every_built_in_retriever_loads_under_its_own_name(context):
    keys = {f"{name}_key": "0123456789abcdef" for name in ("newsapi", "serpapi", "brave", "factcheck")}
    loaded = registry.load(context(searxng_url="http://127.0.0.1:1", brave_storage_rights=True, **keys))
    installed = {entry.name for entry in registry.entry_points(group=registry.GROUP)}
    assert {retriever.name for retriever in loaded.retrievers} >= installed - {"snapshot", "zim"}


def test_a_plug_in_loads_by_entry_point_and_a_broken_one_is_only_off(context, monkeypatch):
    entries = [
        EntryPoint("almanac", f"{__name__}:build_almanac", registry.GROUP),
        EntryPoint("gone", "no_such_module:build", registry.GROUP),
    ]
    monkeypatch.setattr(registry, "entry_points", lambda group: entries)
    loaded = registry.load(context())
    assert [retriever.name for retriever in loaded.tier("knowledge")] == ["almanac"]
    assert "could not be loaded" in loaded.off["gone"]
