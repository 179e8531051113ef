import pytest

from app.domain.imports import Folder
from app.importers.prose import read_prose
from app.importers.vault import Vault

SYNTAX = """# Ferries

The [[Harbours/Kiel|Kiel]] ferry takes **twenty** hours. ^crossing

> [!note] Remember this
> Cabins are ==cheaper== in winter. #travel

```dataview
LIST FROM "Harbours" WHERE the ferry is late
```

%% The ferry might be a secret. %%

- [ ] Book the ferry to Oslo
- [[Oslo]], [[Kiel]], [[Ferries of note]]
- Bicycles travel for free.

rating:: five stars of five

| Port | The hours it takes |
|---|---|
| Oslo | twenty in good weather |

![[timetable.png]]

Written on {{date}} by the template.
"""


def test_only_prose_is_read_each_with_its_line():
    found = [(each.text, each.line, each.anchor) for each in read_prose(SYNTAX).paragraphs]
    assert found == [
        ("The Kiel ferry takes twenty hours.", 3, "^crossing"),
        ("Cabins are cheaper in winter.", 6, "Ferries"),
        ("Bicycles travel for free.", 16, "Ferries"),
    ]


@pytest.fixture
def read(tmp_path):
    def read(files, **options):
        root = tmp_path / "My Vault"
        (root / ".obsidian").mkdir(parents=True)
        for name, content in files.items():
            (root / name).parent.mkdir(exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        vault, folder = Vault(root), Folder(name="My Vault", path=str(root), **options)
        notes = filter(None, (vault.note(path, folder) for path in vault.files(folder)))
        return [draft for note in notes for draft in note.memories], vault.remarks

    return read


def test_a_note_saved_on_windows_keeps_its_date_tags_and_line(read):
    [draft], _ = read(
        {"Trips/Oslo & back.md": "\ufeff---\r\ndate: 2025-06-01\r\ntags: [sea]\r\n---\r\n渡轮周五不开。\r\n"}
    )
    assert (draft.text, draft.tags, f"{draft.at:%F}") == ("渡轮周五不开。", ["sea"], "2025-06-01")
    assert draft.link == "obsidian://open?vault=My%20Vault&file=Trips%2FOslo%20%26%20back&line=5"


def test_bad_front_matter_warns_and_neither_hides_the_note_nor_makes_it_public(read):
    [draft], remarks = read({"a.md": "---\ntitle: a: [b\nnightproof: private\n---\nThe key is under the mat.\n"})
    assert (draft.check, [where for where, _ in remarks.warnings]) == (False, ["a.md"])


def test_a_clipping_is_external(read):
    [draft], _ = read({"a.md": "---\nsource: https://example.org/a\n---\nFerries are getting faster.\n"})
    assert draft.origin == "external"


def test_each_file_that_is_left_out_has_its_reason(read):
    prose = "Ferries are getting faster."
    files = {
        ".obsidian/app.json": '{"userIgnoreFilters": ["Archive/"]}',
        "Archive/a.md": prose,
        "Diary/unreadable.md": b"\xff\xfe\x00",
        "Templates/a.md": prose,
        "off.md": f"---\nnightproof: false\n---\n{prose}",
        "empty.md": "",
        "photo.png": b"\x89PNG",
        "latin.md": "Un café, s'il vous plaît.".encode("cp1252"),
    }
    drafts, remarks = read(files, exclude=("diary",))
    assert drafts == []
    assert {where for where, _ in remarks.ignored} == {
        "Archive",
        "Diary",
        "Templates",
        "off.md",
        "empty.md",
        "photo.png",
    }
    assert [(where, "--encoding" in reason) for where, reason in remarks.failed] == [("latin.md", True)]
