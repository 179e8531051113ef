"""The committed plug-in, in Chromium, with the real service."""

import shutil

import pytest


@pytest.mark.slow
@pytest.mark.skipif(
    not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), reason="needs Chromium on PATH"
)
def test_a_note_is_checked_and_corrected_in_the_editor(workspace, node_test):
    assert "# pass 1\n" in node_test(workspace / "obsidian/test/plugin.live.ts")
