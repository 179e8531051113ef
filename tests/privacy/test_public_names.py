import gzip
from pathlib import Path

import pytest

from app.privacy.name_lists import Download, File, name_lists
from app.privacy.public_names import PublicNames
from app.runtime.setup import missing_steps, run_step
from app.settings import Settings
from retrievers.wikidata.snapshot import Snapshot
from tests.name_list import name_list, titles
from tests.remote_host import Answer, RemoteHost


def from_file(path, home):
    return PublicNames([File(Path(path), home)], Snapshot(home))


@pytest.fixture
def host(tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTPROOF_CACHE", str(tmp_path / "cache"))
    with RemoteHost() as running:
        yield running


def test_a_title_is_found_as_people_write_it_and_with_nothing_added(tmp_path):
    listed = ("The Beatles", "Jaws (film)", "Antonín Dvořák", "Apple", "Jasper", "Alabama", "馬克·吐溫", "C++")
    public = from_file(name_list(tmp_path, *listed), tmp_path)
    found = ["Beatles", "jaws", "Antonin Dvorak", "Apple Inc.", "马克吐温", "C++"]
    missing = ["Dvořák", "Apple (my cat)", "Apple Dental", "Jasper, Alabama", "C", "", "?"]
    assert [name for name in found + missing if name in public] == found
    assert (public.has_place("Jasper, Alabama"), public.has_place("Jasper, Threlfall")) == (True, False)


def test_a_list_saved_on_windows_is_read_and_indexed_again_when_it_changes(tmp_path):
    path = tmp_path / "own.gz"
    path.write_bytes(gzip.compress("\ufeffVelm Bridge\r\n\r\nUppsala\r\n".encode()))
    assert "Velm Bridge" in from_file(path, tmp_path)
    path.write_bytes(titles("Leeds"))
    public = from_file(path, tmp_path)
    assert ("Velm Bridge" in public, "Leeds" in public, len(list(tmp_path.rglob("*.npy")))) == (False, True, 1)


@pytest.mark.parametrize(
    "content", [None, b"", b"Leeds\n", titles("Leeds")[:-12]], ids=["missing", "empty", "plain", "cut"]
)
def test_a_list_that_cannot_be_read_allows_nothing_and_says_so(tmp_path, content):
    if content is not None:
        (tmp_path / "own.gz").write_bytes(content)
    public = from_file(tmp_path / "own.gz", tmp_path)
    problem, effect = public.notices()
    assert ("Leeds" in public, "`public_names`" in problem, "only approved names" in effect) == (False, True, True)


def test_a_list_is_downloaded_once_and_only_with_consent(host, tmp_path):
    host.serve("/titles.gz", Answer(status=503), Answer(titles("Leeds"), cut_off=True), titles("Leeds"))

    def public(**consent):
        return PublicNames([Download(f"{host.url}/titles.gz")], Snapshot(tmp_path), **consent)

    unasked = public()
    assert ("Leeds" in unasked, host.received) == (False, [])
    assert "HTTP 503" in public(may_download=True).notices()[0]
    assert ["Leeds" in public(may_download=True) for _ in range(3)] == [False, True, True]
    assert ("Leeds" in unasked, len(host.received)) == (True, 3)


def test_a_start_fetches_the_list_after_consent_and_goes_on_if_it_cannot(host, tmp_path, caplog):
    host.serve("/titles.gz", Answer(status=404), titles("Leeds"))

    def steps(online):
        settings = Settings(home=tmp_path, online=online, public_names=f"{host.url}/titles.gz")
        return [step for step in missing_steps(settings) if "public names" in step.name]

    assert steps(online=False) == []
    for _ in range(2):
        [step] = steps(online=True)
        run_step(step, lambda *_: None)
    assert ("HTTP 404" in caplog.text, steps(online=True)) == (True, [])


def test_the_default_lists_are_the_english_and_chinese_wikipedias(tmp_path):
    names = [each.source.rpartition("/")[2] for each in name_lists(Settings(home=tmp_path, public_names=None))]
    assert names == ["enwiki-latest-all-titles-in-ns0.gz", "zhwiki-latest-all-titles-in-ns0.gz"]
