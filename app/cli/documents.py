"""`nightproof documents`: the user's own evidence."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import counted, print_json, progress_bar, say, warn
from app.domain.errors import InvalidInputError
from nightproof_client import ApiError, Nightproof


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Add your own documents as evidence.", no_args_is_help=True)
    group.command()(add)
    app.add_typer(group, name="documents")


def add(
    locations: Annotated[list[str], typer.Argument(help="PDF, HTML, Markdown or text: files, folders or URLs.")],
    trusted: Annotated[bool, typer.Option("--trusted/--untrusted", help="Untrusted: weigh each by its URL.")] = True,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """Store documents. One that cannot be read is named and skipped."""
    from app.importers.documents import document_files

    client = Nightproof(namespace=namespace)
    client.request("GET", "/v1/status")  # Reading a folder of PDFs is slow, and in vain if the service is down.
    wanted = [
        str(each) for given in locations for each in (document_files(Path(given)) if Path(given).is_dir() else [given])
    ]
    stored, skipped = [], []
    with progress_bar() as bar:
        for location in bar.track(wanted, description="Reading"):
            try:
                stored.append({"location": location, "id": _store(client, location, trusted)})
            except InvalidInputError as error:
                skipped.append({"location": location, "reason": error.problem})
    if as_json:
        print_json({"results": stored, "skipped": skipped})
    else:
        for each in skipped:
            warn(f"Skipped {each['location']}: {each['reason']}")
        say(f"Stored {counted(len(stored), 'document')}.")
    raise typer.Exit(int(bool(skipped)))


def _store(client: Nightproof, location: str, trusted: bool) -> str:
    from app.importers.documents import read_document

    read = read_document(location)
    try:
        return client.add_documents(
            [{"text": read.text, "title": read.title, "url": read.url, "published": read.published, "trusted": trusted}]
        )[0]
    except ApiError as error:
        if error.field is None:
            raise
        raise InvalidInputError("document", str(error)) from error
