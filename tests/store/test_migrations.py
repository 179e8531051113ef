import pytest

from app.store import migrations
from app.store.migrations import NewerFormatError, latest_version, migrate, store_id, stored_version


def test_migrating_again_changes_nothing(graph):
    before = store_id(graph)
    migrate(graph)
    assert (stored_version(graph), store_id(graph)) == (latest_version(), before)


def test_data_from_a_newer_release_is_refused(graph, monkeypatch):
    monkeypatch.setattr(migrations, "latest_version", lambda: 1)
    with pytest.raises(NewerFormatError, match="Upgrade Nightproof"):
        migrate(graph)
