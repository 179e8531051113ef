import pytest

from tests.remote_host import RemoteHost, local_context


@pytest.fixture
def host():
    with RemoteHost() as running:
        yield running


@pytest.fixture
def context(tmp_path):
    """Fetches no pages unless told to, for the links in recorded replies lead to live sites."""
    return lambda **settings: local_context(tmp_path, **{"pages_per_claim": 0} | settings)


@pytest.fixture
def recorded(shared):
    return lambda name: (shared / "services" / "recorded" / name).read_bytes()
