"""A correction changes its own words in the file, and no other byte."""

import unicodedata
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.domain.errors import ConflictError
from app.domain.imports import Folder
from app.domain.memories import Memory
from app.importers.mending import mend
from app.importers.sent_vault import SentVault
from app.importers.vault import Vault

NOW = datetime(2026, 1, 5, tzinfo=UTC)


class Saved:
    def __init__(self, root, content, encoding="utf-8-sig"):
        self.file = root / "Apple.md"
        self.file.write_bytes(content if isinstance(content, bytes) else content.encode())
        self.folder = Folder(name="Notes", path=str(root), encoding=encoding)
        self.drafts = Vault(root).note(self.file, self.folder).memories

    def memories(self, old, new, which=0):
        draft = [each for each in self.drafts if old in each.text][which]
        fields = {"id": "1", "namespace": "n", "origin": "user", "arrival": 1, "prior": 0.8, "confidence": 0.8}
        written = Memory(**draft.model_dump(include={"text", "context", "metadata"}), **fields, at=NOW, created_at=NOW)
        return written, written.model_copy(update={"text": draft.text.replace(old, new)})

    def mend(self, old, new, which=0):
        mend(self.folder, *self.memories(old, new, which))
        return self.file.read_bytes()


@pytest.mark.parametrize(
    ("line", "old", "new", "mended"),
    [
        ("- **Founded:** 1985 #company ^a1", "1985", "1976", "- **Founded:** 1976 #company ^a1"),
        ("It was founded in [[1985]].", "1985", "1976", "It was founded in [[1976]]."),
        ("He died in [[Rome/Rome|Rome]] today.", "Rome", "Paris", "He died in [[Rome/Rome|Paris]] today."),
        ("%% 1985 %% Founded in 1985 by two.", "1985", "1976", "%% 1985 %% Founded in 1976 by two."),
        ("It was founded\nin 1985 by two men.", "1985", "1976", "It was founded\nin 1976 by two men."),
        ("| Firm | Year |\n|-|-|\n| Apple |  1985  |", "1985", "1976", "| Firm | Year |\n|-|-|\n| Apple |  1976  |"),
        ("---\nfounded: '1985-02-28'\n---", "1985-02-28", "1976-04-30", "---\nfounded: '1976-04-30'\n---"),
        ("It began in [year:: 1985] there.", "in 1985", "in 1976", "It began in [year:: 1976] there."),
        ("It is in *New* York now.", "New York", "Los Angeles", "It is in *Los* Angeles now."),
        ("It is **not** in Rome.", "in Rome", "in San Jose", "It is **not** in San Jose."),
        ("Pluto is a planet.", "is a", "is not a", "Pluto is not a planet."),
        ("- 首都是**上海**。", "上海", "北京", "- 首都是**北京**。"),
    ],
)
def test_only_the_span_changes_and_the_way_back_restores_every_byte(tmp_path, line, old, new, mended):
    rest = "\n\n\nAnother line on 1985 and Rome.  \n"
    note = Saved(tmp_path, line + rest)
    assert note.mend(old, new).decode() == mended + rest
    mend(note.folder, *reversed(note.memories(old, new)))
    assert note.file.read_bytes().decode() == line + rest


@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("saved", "named"), [("utf-8", "utf-8-sig"), ("utf-8-sig", "utf-8-sig"), ("cp1252", "cp1252"), ("utf-16", "utf-16")]
)
def test_the_encoding_the_line_ends_and_the_mode_stay(tmp_path, ends, saved, named):
    text = f"# Café{ends}{ends}It opened in 1985.{ends}\nNo end of line here"
    note = Saved(tmp_path, text.encode(saved), named)
    note.file.chmod(0o640)
    assert note.mend("1985", "1976") == text.replace("1985", "1976").encode(saved)
    assert note.file.stat().st_mode & 0o777 == 0o640
    assert [each.name for each in tmp_path.iterdir()] == ["Apple.md"]


def test_separate_accents_are_found(tmp_path):
    note = Saved(tmp_path, unicodedata.normalize("NFD", "She was born in Orléans, as we know."))
    assert note.mend("Orléans", "Lyon") == b"She was born in Lyon, as we know."


def test_of_two_equal_lines_the_one_under_its_heading_changes_though_it_has_moved(tmp_path):
    note = Saved(tmp_path, "## One\n- Founded in 1985\n## Two\n- Founded in 1985\n")
    note.file.write_text("A new first line.\n\n" + note.file.read_text())
    assert note.mend("1985", "1976", which=1).endswith(b"## One\n- Founded in 1985\n## Two\n- Founded in 1976\n")


@pytest.mark.parametrize(
    "new", ["<img src=x>", "[[Secret]]", "`$= dv.io()`", "<% tp.file %>", "a\n\n# b", "![](x.png)"]
)
def test_a_sources_words_never_become_markup(tmp_path, new):
    note = Saved(tmp_path, "He died in Rome that year.\n")
    with pytest.raises(ConflictError, match="by hand"):
        note.mend("Rome", new)
    assert note.file.read_text() == "He died in Rome that year.\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda file: file.write_text("It opened in 1985, I think.\n"), "changed since it was read"),
        (lambda file: file.rename(file.with_name("Other.md")), "no longer in"),
        (lambda file: file.chmod(0o444), "read-only"),
    ],
)
def test_a_note_that_is_not_as_it_was_read_is_left_alone(tmp_path, change, cause):
    note = Saved(tmp_path, "It opened in 1985.\n")
    change(note.file)
    before = [each.read_bytes() for each in tmp_path.iterdir()]
    with pytest.raises(ConflictError, match=cause):
        note.mend("1985", "1976")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == before


def test_a_letter_that_the_encoding_lacks_is_refused(tmp_path):
    with pytest.raises(ConflictError, match="cp1252"):
        Saved(tmp_path, "She was born in Paris.", "cp1252").mend("Paris", "Łódź")


def test_a_linked_note_stays_a_link(tmp_path):
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "Apple.md").symlink_to(tmp_path / "kept.md")
    note = Saved(tmp_path / "vault", "It opened in 1985.")
    assert note.mend("1985", "1976") == (tmp_path / "kept.md").read_bytes() == b"It opened in 1976."
    assert note.file.is_symlink()


_SENTENCES = st.lists(
    st.sampled_from(["it", "was", "not", "in", "Rome", "1985", "8,848", "北京"]), min_size=3, max_size=7
)


@given(_SENTENCES, _SENTENCES)
def test_any_rewording_reads_back_as_meant_and_can_be_taken_back(old, new):
    old, new = (f"So {' '.join(each)}." for each in (old, new))
    vault = SentVault("Notes", {})
    note = vault.written(vault.path / "A.md", Folder(name="Notes", path="/"), f"- *Well*: x\n- {old}\n")
    mended = note.reworded(1, new)
    assert mended.text == f"- *Well*: x\n- {new}\n"
    assert mended.reworded(1, old).text == note.text


def test_half_an_emoji_elsewhere_in_the_file_stays(tmp_path):
    text = "It opened in 1985.\n\nWe had cake \ud83c there."
    note = Saved(tmp_path, text.encode(errors="surrogatepass"))
    assert note.mend("1985", "1976") == text.replace("1985", "1976").encode(errors="surrogatepass")
