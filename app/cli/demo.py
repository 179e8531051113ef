"""`nightproof demo`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.morning import print_report
from app.cli.options import AsJson
from app.cli.output import print_json, say, warn
from app.cli.steps import show_supervisor_warnings, shown_steps
from app.cli.sweep import watched_sweep
from nightproof_client import Nightproof

if TYPE_CHECKING:
    from app.settings import Settings

# What a user's environment may say of their real data, none of which the demo may touch.
_NOT_INHERITED = ("api_key", "neo4j_url", "chroma_url", "broker_url", "notify_urls", "report_folder", "sources")


def register(app: typer.Typer) -> None:
    app.command()(demo)


def demo(
    online: Annotated[bool, typer.Option("--online", help="Also ask live sources about the sample.")] = False,
    stay: Annotated[bool, typer.Option("--stay", help="Keep it running afterwards, to look around.")] = False,
    as_json: AsJson = False,
) -> None:
    """Sweep sample memories on a scratch folder, and print the report."""
    from contextlib import ExitStack
    from tempfile import TemporaryDirectory

    from app.cli.banner import print_banner
    from app.demo.loading import load_sample
    from app.runtime.service import running
    from app.runtime.signals import until_stopped, wait_forever

    show_supervisor_warnings()
    with until_stopped(), TemporaryDirectory(prefix="nightproof-demo-") as scratch, ExitStack() as stack:
        settings = _settings(Path(scratch), online)
        with shown_steps() as progress:
            service = stack.enter_context(running(settings, progress))
        client = Nightproof(service.url, service.key)
        stored = load_sample(client, service.home)
        against = "a sample reference and live sources" if online else "a small sample reference, offline"
        warn(f"Checking {len(stored)} sample memories against {against} ...")
        report = watched_sweep(client, everything=True)
        if as_json:
            print_json(report)
        else:
            say()
            print_report(report)
        if stay:
            print_banner(service, settings)
            say(f"\nIn another terminal: NIGHTPROOF_HOME={service.home} nightproof search Apple")
            wait_forever()


def _settings(home: Path, online: bool) -> "Settings":
    from app.runtime.configuration import load_settings
    from app.runtime.ports import LOOPBACK, free_port
    from app.settings import Settings

    unset = {name: None for name in _NOT_INHERITED if name in Settings.model_fields}
    return load_settings(home=home, host=LOOPBACK, port=free_port(), online=online, sweep_cron="off", **unset)
