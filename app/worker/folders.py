"""Reads watched folders again before a sweep, as `nightproof import` would."""

from pathlib import Path

from app.domain.errors import NightproofError
from app.importers.sending import Sender
from app.store import imports
from app.wiring import Services
from nightproof_client import Nightproof
from nightproof_client import NightproofError as ClientError


def read_again(services: Services, namespace: str) -> list[str]:
    """Returns what the report should say of it."""
    notices = []
    for folder in imports.folders(services.graph, namespace).values():
        if not folder.watch:
            continue
        if not Path(folder.path).is_dir():
            notices.append(f"The folder {folder.path} was not found. Its memories stay as they were.")
            continue
        try:
            with Nightproof(services.settings.url, services.worker.key, namespace=namespace) as client:
                remarks = Sender(client).notes(Path(folder.path), name=folder.name).remarks
        except (NightproofError, ClientError, OSError) as error:
            notices.append(f"The folder {folder.name} was not read again: {error}")
            continue
        notices += [f"{where}: {reason}." for where, reason in remarks.warnings if where == folder.name]
        if remarks.failed:
            notices.append(f"{len(remarks.failed)} notes in {folder.name} were not read. `nightproof import` says why.")
    return notices
