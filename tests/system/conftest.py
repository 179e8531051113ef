"""The whole service in processes of its own, which a test may kill."""

import signal
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest

from app.runtime.home import Home
from app.runtime.ports import free_port
from app.runtime.service import running
from app.settings import Settings
from nightproof_client import Nightproof, NightproofError
from retrievers.wikidata.snapshot_loader import load
from tests.product import SAMPLE
from tests.waiting import eventually

_MARKS = {"API": "app.web.server", "worker": "app.worker", "Chroma": "chroma_host", "Neo4j": "org.neo4j"}


class Installation:
    def __init__(self, folder, **settings):
        load(folder, SAMPLE)
        self.home = Home(folder)
        self.settings = Settings(
            **{"home": folder, "port": free_port(), "sweep_cron": "off", "sources": "snapshot", "rerank": False}
            | settings
        )
        self._running = ExitStack()

    def start(self):
        self.service = self._running.enter_context(running(self.settings))
        return self

    def stop(self):
        self._running.close()

    def client(self, namespace="default"):
        return Nightproof(self.service.url, self.service.key, namespace=namespace)

    def process(self, name):
        [found] = [each for each in self.home.processes.running() if _MARKS[name] in " ".join(each.cmdline())]
        return found

    def kill(self, name):
        process = self.process(name)
        process.send_signal(signal.SIGKILL)
        psutil.wait_procs([process], 60)

    def patiently(self, call):
        """Its first true result, whatever is down meanwhile."""

        def attempt():
            with suppress(NightproofError):
                return call()

        return eventually(attempt, 600, every_s=0.3)

    def settle(self):
        """Until nothing waits, and `doctor` would find nothing."""
        client = self.client()
        self.patiently(
            lambda: (
                not client.request("GET", "/v1/status")["backlog"]
                and not client.request("GET", "/v1/diagnosis")["problems"]
            )
        )

    def swept(self, sweep):
        path = f"/v1/sweeps/{sweep['id']}"
        return self.patiently(lambda: (now := self.client().request("GET", path))["finished_at"] and now)


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    made = []

    def install(folder=None, **settings):
        made.append(Installation(folder or tmp_path_factory.mktemp("home"), **settings))
        return made[-1].start()

    yield install
    for each in made:
        each.stop()


class Writers:
    """Clients that add one memory after another, each until it is acknowledged."""

    def __init__(self, installation, namespace, count):
        self.acknowledged = {}
        self._installation, self._namespace = installation, namespace
        self._stopping = threading.Event()
        self._threads = [threading.Thread(target=self._write, args=(number,), daemon=True) for number in range(count)]

    def __enter__(self):
        for thread in self._threads:
            thread.start()
        self.await_more()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        for thread in self._threads:
            thread.join()

    def await_more(self):
        wanted = len(self.acknowledged) + 2 * len(self._threads)
        eventually(lambda: len(self.acknowledged) >= wanted, 600)

    def _write(self, writer):
        client, number = self._installation.client(self._namespace), 0
        while not self._stopping.wait(0.3):
            text = f"I packed crate {writer}-{(number := number + 1)}."
            [stored] = self._installation.patiently(lambda text=text: client.add(text)["results"])
            self.acknowledged[text] = stored["id"]


@pytest.fixture
def writers():
    return Writers


@pytest.fixture(scope="session")
def foundings():
    """Enough claims for several units of a sweep, with the verdict that the sample gives each."""
    years = {"Apple": 1976, "Microsoft": 1975}
    return {
        f"{name} was founded in {year}.": "verified" if year == right else "doubted"
        for name, right in years.items()
        for year in (right, *range(1900, 1960))
    }
