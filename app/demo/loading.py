"""Puts the sample into a service."""

import tomllib
from importlib.resources import as_file, files
from pathlib import Path
from typing import Any

from nightproof_client import Nightproof
from nightproof_client.models import Stored
from retrievers.wikidata import snapshot_loader


def _listed(kind: str) -> list[Any]:
    return list(tomllib.loads(files("app.demo").joinpath("sample", f"{kind}.toml").read_text("utf-8"))[kind])


def load_sample(client: Nightproof, home: Path) -> list[Stored]:
    with as_file(files("app.demo").joinpath("sample", "reference.ttl")) as reference:
        snapshot_loader.load(home, reference)
    client.add_documents(_listed("documents"))
    return client.add_many(_listed("memories"))["results"]
