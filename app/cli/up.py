"""`nightproof up` and `nightproof setup`."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.output import say
from app.cli.steps import show_supervisor_warnings, shown_steps

if TYPE_CHECKING:
    from app.settings import Settings


def register(app: typer.Typer) -> None:
    app.command()(up)
    app.command()(setup)


def up(
    online: Annotated[
        bool | None, typer.Option("--online/--offline", help="Switch outside sources on or off for this start.")
    ] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port of the API and the pages.")] = None,
) -> None:
    """Install what is missing, then run the service until Ctrl-C."""
    from contextlib import ExitStack

    from app.cli.banner import print_banner
    from app.runtime.service import running
    from app.runtime.signals import until_stopped, wait_forever

    settings = _settings({name: value for name, value in {"online": online, "port": port}.items() if value is not None})
    show_supervisor_warnings()
    with until_stopped(), ExitStack() as stack:
        with shown_steps() as progress:
            service = stack.enter_context(running(settings, progress))
        print_banner(service, settings)
        wait_forever()


def setup() -> None:
    """Download Neo4j, Java and the models where they are missing, and start nothing."""
    from app.inference.downloads import cache_folder
    from app.runtime.configuration import load_settings
    from app.runtime.setup import missing_steps, run_step

    with shown_steps() as progress:
        for step in missing_steps(load_settings()):
            run_step(step, progress)
    say(f"Everything is installed in {cache_folder()} and in Hugging Face's cache.")


def _settings(overrides: dict[str, Any]) -> "Settings":
    from app.runtime import consent
    from app.runtime.configuration import load_settings

    settings = load_settings(**overrides)
    if consent.is_undecided(settings) and sys.stdin.isatty() and sys.stdout.isatty():
        typer.echo(consent.EXPLANATION)
        online = typer.confirm("Use outside sources?")
        consent.record(settings, _ask_contact() if online and not settings.contact else None, online=online)
        return load_settings(**overrides)
    return settings


def _ask_contact() -> str | None:
    from app.runtime import consent

    typer.echo(consent.WHY_A_CONTACT)
    while True:
        typed: str = typer.prompt("Your e-mail address or URL (Enter for none)", default="", show_default=False).strip()
        if not typed or consent.is_contact(typed):
            return typed or None
        typer.echo("Give one like you@example.org or https://example.org/you, in ASCII.")
