"""The `nightproof` command, run in the test's own process."""

import io
import json
import logging
import sys
from dataclasses import dataclass

import pytest

from app.cli.main import run


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def data(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def command(capsys, monkeypatch, tmp_path, closed_port):
    """Runs `nightproof` on an empty data folder, with no service. `typed` puts a user at the keyboard."""
    monkeypatch.setenv("NIGHTPROOF_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("NIGHTPROOF_PORT", str(closed_port))

    def command(*arguments, typed=None):
        monkeypatch.setattr(sys, "stdin", io.StringIO() if typed is None else Keyboard(typed))
        return Outcome(run([str(argument) for argument in arguments]), *capsys.readouterr())

    return command


@pytest.fixture
def local(command, product, monkeypatch):
    """The same on `product`, whose worker moves only when the test says so."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    with product.served() as url:
        monkeypatch.setenv("NIGHTPROOF_URL", url)
        monkeypatch.setenv("NIGHTPROOF_API_KEY", product.key)
        monkeypatch.setenv("NIGHTPROOF_NAMESPACE", product.namespace)
        yield command
