import os
import pty
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from app.runtime.configuration import load_settings
from app.runtime.home import Home
from app.runtime.ports import LOOPBACK, free_port
from nightproof_client import Nightproof, NightproofError
from tests.waiting import eventually

UP = [Path(sys.executable).with_name("nightproof"), "up"]


@pytest.fixture
def environment(tmp_path):
    return os.environ | {"NIGHTPROOF_HOME": str(tmp_path), "NIGHTPROOF_PORT": str(free_port())}


@pytest.fixture
def start(environment, tmp_path):
    started = []

    def start():
        process = subprocess.Popen(UP, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
        started.append(process)
        return process

    yield start
    for process in started:
        process.terminate()
        process.communicate()
    Home(tmp_path).processes.stop_leftovers()


def banner(process):
    text = ""
    while "Sweep" not in text:
        line = process.stdout.readline()
        assert line, "It exited before its banner"
        text += line
    return text


def test_a_terminal_is_asked_for_consent_and_a_pipe_is_not(environment, tmp_path):
    with socket.create_server((LOOPBACK, int(environment["NIGHTPROOF_PORT"]))):  # Ends each start after the question.
        piped = subprocess.run(UP, env=environment, input="yes\n", capture_output=True, text=True)
        assert (piped.returncode, piped.stdout, len(piped.stderr.splitlines())) == (1, "", 1)
        assert not load_settings(home=tmp_path).online

        keyboard, terminal = pty.openpty()
        os.write(keyboard, b"maybe\nyes\nAda\nada@example.org\n")
        subprocess.run(UP, env=environment, stdin=terminal, stdout=terminal, stderr=terminal, timeout=120)
        shown = os.read(keyboard, 10_000).decode()
        os.close(keyboard)
        os.close(terminal)

    settings = load_settings(home=tmp_path)
    assert "Wikipedias" in shown
    assert (settings.online, settings.contact) == (True, "ada@example.org")


def test_a_signal_during_the_start_leaves_nothing_running(start, tmp_path):
    process = start()
    children = eventually(lambda: len(found := Home(tmp_path).processes.running()) == 2 and found)
    process.terminate()
    assert process.wait(120) == 0
    assert not any(child.is_running() for child in children)


def found(client, memory_id):
    try:
        return client.get(memory_id)
    except NightproofError:
        return None


@pytest.mark.slow
def test_a_memory_outlives_every_process_and_the_supervisor_too(start, tmp_path):
    home, first = Home(tmp_path), start()
    shown = banner(first)
    assert home.service().url in shown
    assert home.credentials().neo4j_password not in shown
    client = Nightproof(home=tmp_path)
    memory_id = client.add("The spare key is under the blue pot.")["results"][0]["id"]

    killed = home.processes.running()
    for process in killed:
        process.send_signal(signal.SIGKILL)
    psutil.wait_procs(killed, 60)
    eventually(lambda: found(client, memory_id), 300)

    orphans = home.processes.running()
    first.kill()
    second = start()
    banner(second)
    assert not set(orphans) & set(home.processes.running())
    assert client.get(memory_id)["text"] == "The spare key is under the blue pot."

    children = home.processes.running()
    second.terminate()
    assert second.wait(120) == 0
    assert len(children) == 4
    assert not any(child.is_running() for child in children)
    assert home.service() is None
