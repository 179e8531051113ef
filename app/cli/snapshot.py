"""`nightproof snapshot`: a local copy of Wikidata, or of a part of it."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import AsJson
from app.cli.output import counted, print_json, progress_bar, say
from app.domain.errors import InvalidInputError


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Keep a local copy of Wikidata to check against.", no_args_is_help=True)
    group.command()(load)
    app.add_typer(group, name="snapshot")


def load(
    files: Annotated[list[Path], typer.Argument(exists=True, dir_okay=False, help="RDF, or a Wikidata JSON dump.")],
    as_json: AsJson = False,
) -> None:
    """Add files to the snapshot. The service may be running or not."""
    from rich.progress import BarColumn, DownloadColumn

    from app.runtime.configuration import load_settings
    from app.runtime.home import Home
    from retrievers.wikidata import snapshot_loader
    from retrievers.wikidata.snapshot import SnapshotError

    home = Home(load_settings().home)
    home.create()
    triples = 0
    with progress_bar(BarColumn(), DownloadColumn()) as bar:
        task = bar.add_task("")
        for file in files:
            bar.reset(task, description=file.name)
            try:
                triples += snapshot_loader.load(
                    home.folder, file, lambda read, size: bar.update(task, completed=read, total=size)
                )
            except SnapshotError as error:
                raise InvalidInputError("snapshot", str(error)) from error
    if as_json:
        print_json({"files": len(files), "triples": triples})
    else:
        say(f"Loaded {counted(triples, 'triple')} from {counted(len(files), 'file')}.")
