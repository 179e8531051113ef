import shutil

from app.runtime.chroma_server import ChromaServer
from app.runtime.leftovers import ProcessRecord
from app.runtime.ports import free_port
from app.runtime.supervisor import Patience, Supervisor
from tests.waiting import eventually

QUICK = Patience(first_delay_s=0.01, health_every_s=0.05)


def test_a_damaged_folder_is_moved_aside_and_the_server_starts(tmp_path):
    folder = tmp_path / "chroma"
    folder.mkdir()
    (folder / "chroma.sqlite3").write_bytes(b"not a database" * 1000)
    program = ChromaServer(folder, free_port()).program(tmp_path)

    with Supervisor(ProcessRecord(tmp_path / "processes"), QUICK) as supervisor:
        supervisor.start(program)
        assert program.is_healthy()
    assert (tmp_path / "chroma.damaged" / "chroma.sqlite3").read_bytes().startswith(b"not a database")


def test_a_folder_deleted_under_the_server_is_made_again(tmp_path):
    program = ChromaServer(tmp_path / "chroma", free_port()).program(tmp_path)
    with Supervisor(ProcessRecord(tmp_path / "processes"), QUICK) as supervisor:
        supervisor.start(program)
        shutil.rmtree(tmp_path / "chroma")
        eventually(program.is_healthy)
        assert (tmp_path / "chroma" / "chroma.sqlite3").exists()
