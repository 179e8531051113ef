import shlex

from app.runtime.java import find_java


def test_a_stub_leads_to_the_java_behind_it(tmp_path, monkeypatch):
    real, stub = find_java(), tmp_path / "usr" / "bin" / "java"
    stub.parent.mkdir(parents=True)
    # As on macOS, it would hand over to itself if it saw this JAVA_HOME.
    stub.write_text(f'#!/bin/sh\n[ -z "$JAVA_HOME" ] && exec {shlex.quote(str(real))} "$@"\n')
    stub.chmod(0o755)
    monkeypatch.setenv("NIGHTPROOF_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("JAVA_HOME", str(tmp_path / "usr"))
    monkeypatch.setenv("PATH", str(stub.parent))
    assert find_java() == real.resolve()
