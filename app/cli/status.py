"""`nightproof status`, `doctor` and `reindex`."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import counted, local_time, print_json, print_table, say
from nightproof_client import Nightproof, NightproofError

if TYPE_CHECKING:
    from app.runtime.diagnosis import Observation

_STYLES = {"ok": "green", "warning": "yellow", "problem": "red"}


def register(app: typer.Typer) -> None:
    for command in (status, doctor, reindex):
        app.command()(command)


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())


def _purge(purge: dict[str, Any]) -> str | None:
    if not purge["pending_since"]:
        return None
    minutes = purge["quiet_minutes"]
    when = f"runs after {minutes:g} quiet minutes" if minutes else "is left to you: see `nightproof purge`"
    failure = f". The last try failed: {purge['problem']}" if purge["problem"] else ""
    return f"pending since {local_time(purge['pending_since'])}, and {when}{failure}"


def status(namespace: Namespace = "default", as_json: AsJson = False) -> None:
    """Print the counts, the backlog, and the last and next sweep."""
    client = Nightproof(namespace=namespace)
    now = client.request("GET", "/v1/status")
    if as_json:
        print_json(now)
        return
    last = now["last_sweep"]
    stored = [
        counted(now["memories"], "memory", "memories"),
        counted(now["claims"], "claim"),
        counted(now["entities"], "entity", "entities"),
        counted(now["documents"], "document"),
    ]
    rows = {
        "Service": f"{client.url}, version {now['version']}",
        "Namespace": now["namespace"],
        "Stored": ", ".join(stored),
        "Statuses": _counts(now["statuses"]),
        "Verdicts": _counts(now["verdicts"]),
        "Backlog": f"{now['backlog']:,}",
        "Not analysed": now["failed"] and f"{now['failed']:,} failed; `nightproof reindex` tries again",
        "Open questions": f"{now['open_questions']:,}",
        "Last sweep": f"{local_time(last['created_at'])}, {last['state']}" if last else "none yet",
        "Next sweep": local_time(now["next_sweep_at"]) if now["next_sweep_at"] else "on demand only",
        "Purge": _purge(now["purge"]),
        "Outside sources": "on" if now["online"] else "off",
    }
    print_table(["", ""], [((label, "dim"), value) for label, value in rows.items() if value])


def doctor(as_json: AsJson = False) -> None:
    """Look for what is wrong, also while the service is down."""
    from app.runtime.diagnosis import diagnose

    elsewhere = bool(os.environ.get("NIGHTPROOF_URL"))
    seen = [] if elsewhere else list(diagnose())
    if elsewhere or any(each.subject == "supervisor" and each.state == "ok" for each in seen):
        seen += _from_inside()
    if as_json:
        print_json({"results": [each.model_dump() for each in seen]})
    else:
        for each in seen:
            say((f"{each.state:<9}", _STYLES[each.state]), f"{each.subject:<12}", each.detail)
    raise typer.Exit(int(any(each.state == "problem" for each in seen)))


def _from_inside() -> Iterator["Observation"]:
    from app.runtime.diagnosis import Observation

    client = Nightproof()
    try:
        diagnosis = client.request("GET", "/v1/diagnosis")
    except NightproofError as error:
        yield Observation(subject="API", state="problem", detail=str(error))
        return
    yield Observation(subject="API", state="ok", detail=f"{client.url}, data format {diagnosis['format_version']}")
    for problem in diagnosis["problems"]:
        yield Observation(subject="service", state="problem", detail=problem)
    if not diagnosis["problems"]:
        yield Observation(subject="service", state="ok", detail="the worker answers; graph and vectors are in step")


def reindex(as_json: AsJson = False) -> None:
    """Rebuild the vectors from the graph, and retry failed analyses."""
    reply = Nightproof().request("POST", "/v1/reindex")
    if as_json:
        print_json(reply)
    else:
        say(
            f"Rebuilding {counted(reply['queued'], 'vector')} in the background. `nightproof status` shows the backlog."
        )
