"""`nightproof service`: starting at login."""

import shutil
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import AsJson
from app.cli.output import print_json, print_table, say, warn
from app.domain.errors import NightproofError
from nightproof_client.discovery import default_home

if TYPE_CHECKING:
    from app.runtime.at_login import Starter


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Have Nightproof start by itself at login.", no_args_is_help=True)
    group.command()(install)
    group.command()(uninstall)
    group.command()(status)
    app.add_typer(group, name="service")


def install(start: Annotated[bool, typer.Option(help="Also start it now.")] = True) -> None:
    """Run `nightproof up` at each login, through systemd or launchd."""
    from app.runtime.at_login import job_for, settings_left_behind
    from app.runtime.configuration import load_settings
    from app.runtime.home import Home
    from app.settings import FILE_NAME

    starter, home = _starter(), Home(load_settings().home)
    job = job_for(home.folder)
    home.create()
    starter.write(job)
    say(f"Wrote {starter.file}. Nightproof starts at each login.")
    if names := settings_left_behind():
        warn(f"It will not see {', '.join(names)}. Put what it needs in {home.folder / FILE_NAME}.")
    if start and home.is_locked() and not starter.is_running():
        say("It is running in a terminal now. To hand over at once, stop it there and run this again.")
    elif start:
        starter.start()
        say("It is starting. `nightproof service status` shows when it is ready.")


def uninstall() -> None:
    """Stop it, and start it at login no more. Your memories stay."""
    starter = _starter()
    if not starter.file.exists():
        say("It was not installed.")
        return
    starter.stop()
    starter.remove()
    say(f"Removed {starter.file}.")


def status(as_json: AsJson = False) -> None:
    """Say whether it starts at login and is running. The exit status is 1 unless it is ready."""
    from app.runtime.at_login import job_for
    from app.runtime.home import Home

    starter, home = _starter(), Home(default_home())
    installed, running, log = starter.file.exists(), starter.is_running(), starter.log(job_for(home.folder))
    service = home.service() if home.is_locked() else None
    if as_json:
        state = {"installed": installed, "running": running, "url": service and service.url}
        print_json(state | {"file": starter.file, "log": log})
    else:
        ready = service and f"ready at {service.url}" + ("" if running else ", but started by hand")
        rows = [
            ("At login", f"yes, by {starter.file}" if installed else "no. `nightproof service install` sets that up."),
            ("Now", ready or ("starting" if running else "not running")),
        ]
        print_table(["", ""], rows + [("Log", log)] * installed)
    raise typer.Exit(0 if running and service else 1)


def _starter() -> "Starter":
    from app.runtime.launchd import Launchd
    from app.runtime.systemd import Systemd

    if sys.platform == "darwin":
        return Launchd()
    if not shutil.which("systemctl"):
        raise NightproofError(
            "This machine has neither systemd nor launchd. Have its own scheduler run `nightproof up`."
        )
    return Systemd()
