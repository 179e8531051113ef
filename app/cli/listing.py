"""`nightproof list`."""

from typing import Annotated, Any

import typer

from app.cli.findings import print_memories
from app.cli.options import AsJson, Namespace
from app.cli.output import print_json
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command("list")(listed)


def listed(
    status: Annotated[str | None, typer.Option(help="Comma-separated. Default: active,flagged.")] = None,
    verdict: Annotated[str | None, typer.Option(help="Comma-separated, such as doubted,conflicting.")] = None,
    origin: Annotated[str | None, typer.Option(help="Comma-separated: user, external, ai, corrected.")] = None,
    tag: str | None = None,
    thread: str | None = None,
    speaker: str | None = None,
    since: Annotated[str | None, typer.Option(metavar="DATE")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE")] = None,
    limit: Annotated[int, typer.Option(min=0, help="The most to print; 0 for all.")] = 20,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """List memories, newest first."""
    filters: dict[str, Any] = {"status": status, "verdict": verdict, "origin": origin, "tag": tag, "thread": thread}
    filters |= {"speaker": speaker, "since": since, "until": until}
    found = Nightproof(namespace=namespace).get_all(limit=limit or None, **filters)
    if as_json:
        print_json(found)
    else:
        print_memories(found["results"])
