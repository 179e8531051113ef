"""What has to be downloaded before the first start. Each step runs in a process of its own, so that it can be ended."""

import contextlib
import logging
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from app.inference.downloads import SPACY_MODELS, cache_folder, token_rules_folder
from app.privacy.name_lists import name_lists
from app.runtime import neo4j_install
from app.runtime.errors import SetupError
from app.runtime.java import find_java, find_maven
from app.runtime.programs import QUIET, python
from app.settings import Settings

log = logging.getLogger(__name__)
Progress = Callable[[str, int], None]
"""Told the name of the step in hand, again and again, with the bytes that it has fetched."""


@dataclass(frozen=True)
class Step:
    name: str
    command: Sequence[str]
    fills: Path | None
    """Its growth is the step's progress."""
    timeout_s: float = 1800
    needed: bool = True
    """Otherwise the start goes on if it fails."""
    environment: Mapping[str, str] = field(default_factory=dict)


def _fetch(*what: str) -> list[str]:
    return python("-m", "app.runtime.fetch", *what)


def missing_steps(settings: Settings) -> list[Step]:
    steps = []
    if not settings.neo4j_url:
        has_neo4j = neo4j_install.library_folder().exists()
        if not find_java() or not (has_neo4j or find_maven()):
            steps.append(Step("Installing Java", _fetch("java"), cache_folder() / "java"))
        if not has_neo4j:
            name = f"Installing Neo4j {neo4j_install.VERSION} and Neo4j Browser"
            steps.append(Step(name, _fetch("neo4j"), Path.home() / ".m2" / "repository" / "org" / "neo4j"))
    pipelines = cache_folder() / "spacy"
    for language, name in SPACY_MODELS.items():
        if not (pipelines / name).exists():
            steps.append(Step(f"Downloading {name}", _fetch("spacy", language), pipelines))
    for name in dict.fromkeys(settings.hub_models()):
        folder = _hub_folder(name)
        if not (Path(name).is_dir() or (folder.exists() and (cache_folder() / "fetched" / name).exists())):
            steps.append(Step(f"Downloading {name}", _fetch("model", name), folder, timeout_s=3600))
    for names in name_lists(settings) if settings.online else ():
        if not names.index.exists():
            command = _fetch("names", str(names.source), str(settings.home))
            steps.append(
                Step(f"Indexing the public names in {names.source}", command, names.index.parent, needed=False)
            )
    if not token_rules_folder().exists():
        steps.append(Step("Compiling the rules for tokens", _fetch("token-rules"), token_rules_folder()))
    return steps


def _hub_folder(name: str) -> Path:
    from huggingface_hub.constants import HF_HUB_CACHE

    return Path(HF_HUB_CACHE) / "--".join(["models", *name.split("/")])


def run_step(step: Step, progress: Progress) -> None:
    try:
        _run(step, progress)
    except SetupError as error:
        if step.needed:
            raise
        log.warning("%s", error)


def _run(step: Step, progress: Progress) -> None:
    deadline, before = time.monotonic() + step.timeout_s, _size(step.fills)
    environment = os.environ | QUIET | dict(step.environment)
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            step.command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        try:
            while process.poll() is None:
                progress(step.name, max(_size(step.fills) - before, 0))
                if time.monotonic() > deadline:
                    problem = f"{step.name} took over {step.timeout_s / 60:.0f} minutes."
                    raise SetupError(f"{problem} Check the network and start again: finished steps are kept.")
                time.sleep(0.25)
        finally:
            _end(process)
        if process.returncode:
            output.seek(0)
            cause = ["no reason given", *output.read().decode(errors="replace").strip().splitlines()][-1]
            raise SetupError(f"{step.name} failed: {cause.rstrip('.')}. Start again to retry: finished steps are kept.")


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with contextlib.suppress(psutil.NoSuchProcess):
            for descendant in psutil.Process(process.pid).children(recursive=True):
                descendant.kill()
        process.kill()
        process.wait()


def _size(folder: Path | None) -> int:
    total = 0
    for parent, _, names in os.walk(folder) if folder else ():
        for name in names:
            with contextlib.suppress(OSError):
                total += Path(parent, name).lstat().st_size
    return total
