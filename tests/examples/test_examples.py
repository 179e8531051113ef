import subprocess
import sys
from pathlib import Path

import pytest

from nightproof_client import Nightproof
from tests.judging.llm.chat_host import chat_host, completion

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(service, namespace):
    def example(name, *arguments, typed=""):
        command = [sys.executable, EXAMPLES / name, "--namespace", namespace, *arguments]
        environment = {"NIGHTPROOF_URL": service.url, "NIGHTPROOF_API_KEY": service.key}
        return subprocess.run(
            command, input=typed, env=environment, stdout=subprocess.PIPE, text=True, check=True
        ).stdout

    return example


def test_the_assistant_knows_in_one_chat_what_it_was_told_in_another(run, service, namespace):
    run("assistant_loop.py", typed="I am allergic to walnuts.\n")
    with chat_host() as host:
        host.replies.append(completion("Leave out the walnuts."))
        printed = run("assistant_loop.py", "--llm-url", host.url, "--model", "m", typed="What am I allergic to?\n")
    assert printed == "Leave out the walnuts.\n"
    assert 'the user: "I am allergic to walnuts."' in host.bodies[0]["messages"][0]["content"]
    stored = Nightproof(service.url, service.key, namespace=namespace).get_all()["results"]
    assert [memory["origin"] for memory in stored] == ["ai", "user", "user"]


def test_the_meeting_notes_show_a_change_and_a_dispute(run):
    printed = run("meeting_notes.py")
    assert "Deadline now: The Lantern project's deadline is now 27 June 2025." in printed
    assert "Deadline as of 10 March: The Lantern project's deadline is 30 May 2025." in printed
    assert "Wei on the timeouts: That's me, it is ticket OPS-2291." in printed
    assert '"Tomas" says "The Lantern budget is 40,000 euros."' in printed
    assert '"Wei" says "The Lantern budget is 55,000 euros."' in printed
