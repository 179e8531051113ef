"""`nightproof context`."""

from typing import Annotated

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import harmless, print_json, warn
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command()(context)


def context(
    words: Annotated[list[str], typer.Argument(help="What the prompt is about.")],
    max_tokens: Annotated[int, typer.Option(help="The budget.")] = 800,
    as_of: Annotated[str | None, typer.Option(metavar="DATE", help="What was true then, in ISO 8601.")] = None,
    ask: Annotated[bool, typer.Option(help="Offer an open question for the assistant to ask.")] = True,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """Print the memories that bear on a question, as a block for a prompt."""
    body = {"query": " ".join(words), "max_tokens": max_tokens, "as_of": as_of, "ask": ask}
    block = Nightproof(namespace=namespace).request("POST", "/v1/context", body=body)
    if as_json:
        print_json(block)
        return
    for notice in block["notices"]:
        warn(notice)
    if block["text"]:
        typer.echo(harmless(block["text"]))
    else:
        warn("No memory bears on that.")
