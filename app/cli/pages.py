"""`nightproof open`."""

from typing import Annotated

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import print_json, say, warn
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command("open")(open_pages)


def login_link(client: Nightproof) -> str:
    return f"{client.url}{client.request('POST', '/v1/logins', body={})['path']}"


def open_pages(
    only_print: Annotated[bool, typer.Option("--print", help="Print the link, and open nothing.")] = False,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """Open the pages in your browser, signed in."""
    import webbrowser

    link = login_link(Nightproof(namespace=namespace))
    if as_json:
        print_json({"url": link})
    else:
        say(link)
    if not only_print and not webbrowser.open(link):
        warn("No browser could be started. Open the link yourself: it works once, within ten minutes.")
