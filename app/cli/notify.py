"""`nightproof notify`."""

import typer

from app.cli.options import AsJson
from app.cli.output import print_json, say
from app.domain.errors import InvalidInputError


def register(app: typer.Typer) -> None:
    app.command()(notify)


def notify(as_json: AsJson = False) -> None:
    """Send a trial message to each of `notify_urls`."""
    from app.runtime.configuration import load_settings
    from app.sweep.notify import Notifier

    delivered = Notifier(load_settings()).send("Nightproof: a trial", "Morning reports and alerts will arrive here.")
    if not delivered:
        raise InvalidInputError("notify_urls", "it is not set. Put Apprise URLs into it, such as ntfy://TOPIC")
    if as_json:
        print_json(delivered)
    else:
        for name, taken in delivered.items():
            say(("sent    ", "green") if taken else ("failed  ", "red"), name)
    raise typer.Exit(int(not all(delivered.values())))
