import plistlib
import shutil
import subprocess
import sys

import pytest

from app.runtime.at_login import Job, job_for
from app.runtime.errors import StartError
from app.runtime.home import Home
from app.runtime.launchd import Launchd
from app.runtime.systemd import Systemd

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
ODD = '100% of %h & $HOME\'s "é" \\'


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """A user with no session, so that no real service manager is reached."""
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"):
        (tmp_path / name).mkdir(mode=0o700)
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)


def verified(unit, monkeypatch):
    """The unit as systemd understood it."""
    command = ["systemd-analyze", "--user", "--man=no", "verify", unit]
    plain = subprocess.run(command, capture_output=True, text=True)
    assert (plain.returncode, unit.name in plain.stderr) == (0, False), plain.stderr
    monkeypatch.setenv("SYSTEMD_LOG_LEVEL", "debug")
    return subprocess.run(command, capture_output=True, text=True).stdout


@needs_systemd
def test_systemd_reads_odd_paths_as_they_are(tmp_path, monkeypatch):
    program = tmp_path / "my 100% $env %h" / "python"
    program.parent.mkdir()
    program.symlink_to(sys.executable)
    Systemd().write(Job([str(program), "up"], {"NIGHTPROOF_HOME": f"/{ODD}"}, tmp_path / "log"))
    assert f"Environment: NIGHTPROOF_HOME=/{ODD}\n" in verified(Systemd().file, monkeypatch)


def test_a_program_that_systemd_would_refuse_is_not_installed(tmp_path):
    with pytest.raises(StartError, match="quote"):
        Systemd().write(Job(["/o'brien/python"], {}, tmp_path / "log"))
    assert not Systemd().file.exists()


@needs_systemd
def test_install_status_and_uninstall(command, tmp_path, monkeypatch):
    monkeypatch.setenv("NIGHTPROOF_API_KEY", "not-for-the-unit")
    assert not command("service", "status", "--json").out.count('"installed": true')

    installed = command("service", "install", "--no-start")
    unit = Systemd().file
    assert (installed.status, unit.stat().st_mode & 0o777) == (0, 0o600)
    assert "NIGHTPROOF_API_KEY" in installed.err
    assert "not-for-the-unit" not in unit.read_text()
    assert (unit.parent / "default.target.wants" / unit.name).resolve() == unit
    shown = command("service", "status")
    assert (shown.status, "yes" in shown.out, "not running" in shown.out) == (1, True, True)
    assert f"NIGHTPROOF_HOME={tmp_path / 'home'}" in verified(unit, monkeypatch)

    assert command("service", "uninstall").status == 0
    assert list(unit.parent.rglob(unit.name)) == []


@needs_systemd
def test_a_start_that_fails_says_why_and_one_in_a_terminal_is_left_alone(command, tmp_path):
    failed = command("service", "install")
    assert (failed.status, "systemctl --user daemon-reload` failed" in failed.err) == (1, True)
    with Home(tmp_path / "home").locked():
        assert "running in a terminal" in command("service", "install").out


def test_the_launchd_agent_runs_up_on_this_data_folder(tmp_path):
    Launchd().write(job_for(tmp_path / ODD))
    agent = plistlib.loads(Launchd().file.read_bytes())
    assert (agent["EnvironmentVariables"]["NIGHTPROOF_HOME"], agent["RunAtLoad"]) == (str(tmp_path / ODD), True)
    assert "nightproof up" in subprocess.check_output([*agent["ProgramArguments"], "--help"], text=True)
