import pytest

from app.importers.formats import read_file


@pytest.fixture
def read(tmp_path):
    def read(content, name="memories.csv", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_file(tmp_path / name, **options)

    return read
