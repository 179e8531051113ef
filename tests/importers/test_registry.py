import sys
from importlib.metadata import entry_points

import pytest

from app.domain.errors import InvalidInputError
from app.importers.registry import GROUP, Registry
from tests.importers.samples import texts, zipped

DIARY = """
from app.importers.reading import Reading

FILES = ("*.diary",)

def recognises(file):
    return file.text.startswith("Dear diary")

def read(file):
    reading = Reading()
    for number, line in enumerate(file.text.splitlines()[1:], start=2):
        reading.add(f"line {number}", text=line)
    return reading
"""
ENTRY = "Dear diary\nHerons wade.\n"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(source):
        (info := tmp_path / "site" / "diary_reader-1.0.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: diary-reader\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[{GROUP}]\ndiary = diary_reader\n")
        (info.parent / "diary_reader.py").write_text(source)
        monkeypatch.syspath_prepend(info.parent)

    yield install
    sys.modules.pop("diary_reader", None)


def test_every_built_in_importer_loads():
    registry = Registry()
    assert (len(registry.installed), registry.warnings) == (len(entry_points(group=GROUP)), [])


def test_another_package_adds_a_format(install, read):
    install(DIARY)
    assert texts(read(ENTRY, "a.diary")) == texts(read(zipped({"2026/a.diary": ENTRY}), "a.zip")) == ["Herons wade."]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import quill_and_ink", "No module named 'quill_and_ink'"),
        ("def read(file): ...", "`recognises` and `read`"),
        (DIARY.replace('("*.diary",)', '"*.diary"'), "tuple of patterns"),
        (DIARY.replace("file.text.startswith", "file.starts"), "AttributeError"),
    ],
)
def test_a_broken_importer_is_named_and_costs_no_other(install, read, source, cause):
    install(source)
    reading = read("text\nSwifts fly.\n")
    [(where, reason)] = reading.warnings
    assert (texts(reading), where, cause in reason) == (["Swifts fly."], "the importer diary", True)
    with pytest.raises(InvalidInputError, match=r"importer diary.*reinstall the package diary-reader"):
        read(ENTRY, "a.diary")


@pytest.mark.parametrize("ending", ["return {}['x']", "return None"])
def test_an_importer_that_fails_on_a_file_is_named(install, read, ending):
    install(DIARY.replace("return reading", ending))
    with pytest.raises(InvalidInputError, match=r"the importer diary failed on it.*package diary-reader"):
        read(ENTRY, "a.diary")
