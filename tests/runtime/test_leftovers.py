import subprocess

from app.runtime.child import Child
from app.runtime.leftovers import ProcessRecord
from app.runtime.programs import Program, python
from tests.waiting import eventually

STAY = python("-c", "import time; time.sleep(60)")


def test_a_start_stops_what_a_killed_supervisor_left(tmp_path):
    earlier = ProcessRecord(tmp_path / "processes")
    child = Child(Program("Server", STAY, tmp_path / "log", is_ready=lambda: True), earlier)
    eventually(earlier.running)

    assert ProcessRecord(tmp_path / "processes").stop_leftovers() == 1
    assert child.exit_status(10) is not None


def test_a_process_that_inherited_a_recorded_id_is_left_alone(tmp_path):
    with subprocess.Popen(STAY) as stranger:
        ProcessRecord(tmp_path).add(stranger.pid)
        stopped = ProcessRecord(tmp_path).stop_leftovers()
        survived = stranger.poll() is None
        stranger.kill()
    assert (stopped, survived, list(tmp_path.iterdir())) == (0, True, [])
