"""`nightproof notify`."""

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import print_json, say
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command()(notify)


def notify(namespace: Namespace = "default", as_json: AsJson = False) -> None:
    """Send a trial message to each of `notify_urls`."""
    delivered = Nightproof(namespace=namespace).request("POST", "/v1/notifications/test", body={})["results"]
    if as_json:
        print_json(delivered)
    else:
        for name, taken in delivered.items():
            say(("sent    ", "green") if taken else ("failed  ", "red"), name)
    raise typer.Exit(int(not all(delivered.values())))
