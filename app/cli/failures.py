"""`nightproof failures` and `retry`."""

import typer

from app.cli.findings import one_line
from app.cli.options import AsJson, Namespace
from app.cli.output import counted, local_time, print_json, say
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command()(failures)
    app.command()(retry)


def failures(namespace: Namespace = "default", as_json: AsJson = False) -> None:
    """List the checks and analyses that were given up."""
    failed = Nightproof(namespace=namespace).request("GET", "/v1/failures")
    if as_json:
        print_json(failed)
        return
    for check in failed["checks"]:
        say(one_line(check["text"]), (f"  {local_time(check['failed_at'])}", "dim"))
        say("  ", (check["problem"], "yellow"))
    for memory_id in failed["memory_ids"]:
        say(f"The memory {memory_id} could not be analysed. The worker's log says why.")
    say("`nightproof retry` tries them again." if any(failed.values()) else "Nothing has failed.")


def retry(namespace: Namespace = "default", as_json: AsJson = False) -> None:
    """Try again what `failures` lists."""
    retried = Nightproof(namespace=namespace).request("POST", "/v1/failures/retry", body={})
    if as_json:
        print_json(retried)
        return
    checks = counted(retried["sweep"]["total"] if retried["sweep"] else 0, "check")
    say(f"Queued {checks} and {counted(retried['memories'], 'analysis', 'analyses')}.")
