"""`nightproof context` and `profile`."""

from typing import Annotated

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import harmless, print_json, warn
from nightproof_client import Nightproof
from nightproof_client.models import Block


def register(app: typer.Typer) -> None:
    app.command()(context)
    app.command()(profile)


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
    _print(
        Nightproof(namespace=namespace).request("POST", "/v1/context", body=body), as_json, "No memory bears on that."
    )


def profile(
    max_tokens: Annotated[int, typer.Option(help="The budget.")] = 600,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """Print the standing facts, preferences and conventions, as a block for a prompt."""
    _print(Nightproof(namespace=namespace).profile(max_tokens=max_tokens), as_json, "There are no standing facts yet.")


def _print(block: Block, as_json: bool, if_empty: str) -> None:
    if as_json:
        print_json(block)
        return
    for notice in block["notices"]:
        warn(notice)
    if block["text"]:
        typer.echo(harmless(block["text"]))
    else:
        warn(if_empty)
