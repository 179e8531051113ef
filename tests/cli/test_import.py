import pytest

from app.sweep.schedule import request_sweep
from app.worker.loops import Loops

FERRY, CABINS = "The ferry to Oslo takes twenty hours.", "Cabins are cheaper in winter."


@pytest.fixture
def vault(tmp_path):
    (tmp_path / "vault" / ".obsidian").mkdir(parents=True)
    (tmp_path / "vault" / "Ferry.md").write_text(f"{FERRY}\n\n{CABINS}\n")
    return tmp_path / "vault"


@pytest.fixture
def take(local, product):
    def take(path, *options):
        counts = local("import", path, "--json", *options).data["memories"][product.namespace]
        return {name: count for name, count in counts.items() if count}

    return take


def only(product, text):
    [memory] = [each for each in product.call("GET", "/memories")["results"] if each["text"] == text]
    return memory


def test_a_dry_run_stores_nothing_and_a_second_import_adds_nothing(take, vault, product):
    assert (take(vault, "--dry-run"), product.texts()) == ({"added": 2}, [])
    assert take(vault) == {"added": 2}
    (vault / "Ferry.md").touch()
    assert (take(vault), product.texts()) == ({"unchanged": 2}, [CABINS, FERRY])


def test_an_edit_is_a_new_version_and_a_deleted_paragraph_is_retracted(take, vault, product):
    take(vault)
    before = only(product, FERRY)
    edited = FERRY.replace("twenty", "nineteen")
    (vault / "Ferry.md").write_text(f"# Boats\n\n{edited}\n")

    assert take(vault) == {"edited": 1, "retracted": 1}
    after = only(product, edited)
    assert (after["id"], after["version"], after["metadata"]["line"]) == (before["id"], 2, 3)
    assert product.texts(status="retracted") == [CABINS]


def test_a_renamed_note_keeps_its_memories_and_a_deleted_one_loses_them(take, vault, product):
    take(vault)
    before = only(product, FERRY)
    (vault / "Ferry.md").rename(vault / "Boats.md")

    assert take(vault) == {"unchanged": 2}
    assert (only(product, FERRY)["id"], "file=Boats" in only(product, FERRY)["link"]) == (before["id"], True)
    (vault / "Boats.md").unlink()
    assert (take(vault), product.texts()) == ({"retracted": 2}, [])


def test_a_vault_that_is_mostly_missing_retracts_nothing_unasked(take, vault, product):
    for number in range(6):
        (vault / f"{number}.md").write_text(f"Berth {number} is being dredged.")
    take(vault)
    for note in vault.glob("*.md"):
        note.unlink()

    assert (take(vault), len(product.texts())) == ({}, 8)
    assert take(vault, "--prune") == {"retracted": 8}


def test_what_was_forgotten_is_not_brought_back(take, local, vault, product):
    take(vault)
    local("forget", only(product, CABINS)["id"], "--yes")
    (vault / "Ferry.md").write_text(f"{CABINS}\n\n{FERRY}\n")

    assert take(vault) == {"unchanged": 1, "forgotten": 1}
    assert "cheaper" not in product.everything()
    assert take(vault, "--again") == {"unchanged": 1, "added": 1}


def test_an_import_that_was_cut_short_resumes(take, tmp_path, product):
    table = tmp_path / "a.csv"
    table.write_text(f"text\n{FERRY}\n")
    take(table)
    product.call("POST", f"/memories/{only(product, FERRY)['id']}/retract")
    table.write_text(f"text\n{FERRY}\n{CABINS}\n")
    assert (take(table), product.texts()) == ({"unchanged": 1, "added": 1}, [CABINS])


def test_a_tables_contexts_tell_its_rows_apart_and_survive_an_export(take, local, tmp_path, product):
    (tmp_path / "a.csv").write_text(f"text,context\nDue in May.,Heron\nDue in May.,Osprey\nDue in June.,{'x' * 501}\n")
    product.call("POST", "/memories", text="Oslo | 20", context={"columns": ["Port", "Hours"]})
    assert (take(tmp_path / "a.csv"), only(product, "Due in June.")["context"]) == ({"added": 3}, None)

    local("export", tmp_path / "b.csv", "-n", product.namespace)
    assert take(tmp_path / "b.csv") == {"unchanged": 4}


def test_a_bad_row_is_named_and_fails_the_command(local, tmp_path, product):
    (tmp_path / "a.csv").write_text(f"text,at\n{FERRY},soon\n{CABINS},\n")
    outcome = local("import", tmp_path / "a.csv")
    assert (outcome.status, "line 2" in outcome.err, product.texts()) == (1, True, [CABINS])


def test_a_watched_vault_is_read_before_the_sweep_and_findings_lead_to_the_line(take, local, vault, product):
    take(vault, "--watch")
    product.analyse()
    (vault / "Firms.md").write_text("# Firms\n\nApple was founded in 1985.\n")
    loops, sweep = Loops(product.services), request_sweep(product.graph, product.namespace)

    assert not loops.is_ready(sweep)
    product.analyse()
    assert loops.is_ready(sweep)
    product.services.sweeper().run(sweep)
    assert "in vault/Firms.md, line 3: obsidian://open?vault=vault&file=Firms%23Firms" in local("report").out


def test_a_watched_folder_that_is_gone_is_reported_and_loses_nothing(take, vault, product):
    take(vault, "--watch")
    vault.rename(vault.with_name("unplugged"))
    sweep = request_sweep(product.graph, product.namespace)
    Loops(product.services).is_ready(sweep)

    [notice] = product.services.sweeper().run(sweep).notices
    assert ("was not found" in notice, len(product.texts())) == (True, 2)


def test_only_the_installations_admin_can_have_the_worker_read_a_folder(product, vault):
    key = product.call("POST", "/keys", name=product.namespace, role="write", namespace=...)["key"]
    options = {"name": "v", "path": str(vault), "watch": True}
    assert product.request("POST", "/imports/finish", key=key, folder="v", options=options).status_code == 403
