import pytest


@pytest.fixture
def cli(command, service, namespace, monkeypatch):
    """The same on the running service, in a namespace of its own."""
    monkeypatch.setenv("NIGHTPROOF_HOME", str(service.home))
    monkeypatch.setenv("NIGHTPROOF_NAMESPACE", namespace)
    return command
