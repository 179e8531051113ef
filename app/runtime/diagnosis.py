"""What can be found out about an installation from outside, whether or not the service answers."""

import shutil
import stat
import sys
from collections.abc import Iterator
from typing import Literal

from neo4j import GraphDatabase
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from app.domain.model import Model
from app.runtime.chroma_server import chroma_answers
from app.runtime.configuration import load_settings
from app.runtime.errors import StartError
from app.runtime.home import Home, Service
from app.runtime.neo4j_server import USER
from app.runtime.ports import why_unusable
from app.runtime.setup import missing_steps
from app.settings import Settings

_LOW_DISK_BYTES = 10**9


class Observation(Model):
    subject: str
    state: Literal["ok", "warning", "problem"]
    detail: str


def observed(subject: str, good: bool, if_good: str, if_bad: str) -> Observation:
    return Observation(subject=subject, state="ok" if good else "problem", detail=if_good if good else if_bad)


def diagnose() -> Iterator[Observation]:
    try:
        settings = load_settings()
    except StartError as error:
        yield Observation(subject="settings", state="problem", detail=str(error))
        return
    yield Observation(subject="settings", state="ok", detail=f"data folder {settings.home}")
    home = Home(settings.home)
    yield _downloads(settings)
    yield _disk(home)
    if home.credentials_file.exists() and sys.platform != "win32":
        private = not stat.S_IMODE(home.credentials_file.stat().st_mode) & 0o077
        advice = f"others can read them: run `chmod 600 {home.credentials_file}`"
        yield observed("passwords", private, "only you can read them", advice)
    yield from _processes(settings, home)


def _downloads(settings: Settings) -> Observation:
    if missing := missing_steps(settings):
        detail = f"`nightproof setup` has still to do: {'; '.join(step.name for step in missing)}"
        return Observation(subject="downloads", state="warning", detail=detail)
    return Observation(subject="downloads", state="ok", detail="all present")


def _disk(home: Home) -> Observation:
    free = shutil.disk_usage(next(folder for folder in (home.folder, *home.folder.parents) if folder.exists())).free
    room = f"{free / 1e9:,.1f} GB free"
    return observed("disk", free > _LOW_DISK_BYTES, room, f"only {room}: writes fail when it is full, so make room")


def _processes(settings: Settings, home: Home) -> Iterator[Observation]:
    service = home.service()
    if not home.is_locked():
        if left := len(home.processes.running()):
            detail = f"it was killed and left {left} processes running: `nightproof up` stops them and starts afresh"
        elif reason := why_unusable(settings.host, settings.port):
            detail = f"not running, and cannot use port {settings.port} ({reason}): set NIGHTPROOF_PORT"
        else:
            detail = "not running: start it with `nightproof up`"
        yield Observation(subject="supervisor", state="problem", detail=detail)
    elif service is None:
        yield Observation(
            subject="supervisor", state="problem", detail=f"starting or stopping; logs are in {home.logs}"
        )
    else:
        yield Observation(subject="supervisor", state="ok", detail=f"running; logs are in {home.logs}")
        yield _neo4j(settings, home, service)
        works = chroma_answers(service.chroma_url, service.chroma_token)
        yield observed("Chroma", works, service.chroma_url, f"no answer at {service.chroma_url}")


def _neo4j(settings: Settings, home: Home, service: Service) -> Observation:
    if settings.neo4j_url:
        login = settings.neo4j_user, settings.neo4j_password.get_secret_value() if settings.neo4j_password else ""
    else:
        login = USER, home.credentials().neo4j_password
    problem = ""
    try:
        with GraphDatabase.driver(service.neo4j_url, auth=login, connection_timeout=5) as driver:
            driver.verify_connectivity()
    except AuthError:
        problem = f"{service.neo4j_url} refuses the password"
    except (DriverError, Neo4jError):
        problem = f"no answer at {service.neo4j_url}"
    return observed("Neo4j", not problem, service.neo4j_url, problem)
