"""`nightproof import`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from app.cli.options import AsJson, DryRun
from app.cli.output import print_json, progress_bar, say, warn
from app.domain.errors import InvalidInputError
from nightproof_client import Nightproof
from nightproof_client.models import Origin

if TYPE_CHECKING:
    from app.importers.reading import Remark
    from app.importers.sending import Outcome

_NAMED = 3


def register(app: typer.Typer) -> None:
    app.command("import")(import_)


def import_(
    path: Annotated[Path, typer.Argument(exists=True, help="Notes, CSV, JSON Lines, or another tool's export.")],
    origin: Annotated[Origin | None, typer.Option(help="For items that do not say. Default: user.")] = None,
    speaker: Annotated[str | None, typer.Option(help='Whom "I" means, for items that do not say.')] = None,
    encoding: Annotated[str | None, typer.Option(help="Such as cp1252 or gb18030. Default: UTF-8.")] = None,
    dates: Annotated[Literal["dmy", "mdy"] | None, typer.Option(help="How 01/02/2026 is meant.")] = None,
    exclude: Annotated[list[str] | None, typer.Option(help="A folder, note or pattern to leave unread.")] = None,
    watch: Annotated[bool | None, typer.Option("--watch/--no-watch", help="Read it again before each sweep.")] = None,
    fix: Annotated[bool | None, typer.Option("--fix/--no-fix", help="Write accepted corrections into it.")] = None,
    name: Annotated[str | None, typer.Option(help="Tells this folder from another of the same name.")] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Follow even the loss of most notes.")] = False,
    again: Annotated[bool, typer.Option("--again", help="Also take what was imported and then forgotten.")] = False,
    dry_run: DryRun = False,
    namespace: Annotated[
        str | None,
        typer.Option("--namespace", "-n", envvar="NIGHTPROOF_NAMESPACE", help="Default: as the file says, or default."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Take memories from files. A second import takes only what changed."""
    from app.importers.formats import is_notes, read_file
    from app.importers.sending import Sender

    if (watch or fix or exclude) and not (path.is_dir() and is_notes(path)):
        raise InvalidInputError(str(path), "--watch, --fix and --exclude are for a folder of notes")
    client = Nightproof(namespace=namespace or "default")
    with progress_bar() as bar:
        sender = Sender(client, dry_run, again, lambda items, text: bar.track(items, description=text))
        if is_notes(path):
            options = _given(origin=origin, speaker=speaker, encoding=encoding, dates=dates, watch=watch, fix=fix)
            options |= {"exclude": list(filter(None, exclude))} if exclude else {}
            outcome = sender.notes(path, name=name, prune=prune, **options)
        else:
            reading = read_file(path, encoding or "utf-8-sig", dates)
            outcome = sender.memories(reading, into_one=bool(namespace), **_given(origin=origin, speaker=speaker))
    if as_json:
        print_json(_as_data(outcome))
    else:
        _print(outcome, dry_run)
    raise typer.Exit(int(bool(outcome.remarks.failed)))


def _given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def _as_data(outcome: "Outcome") -> dict[str, Any]:
    remarks = {kind: getattr(outcome.remarks, kind) for kind in ("ignored", "failed", "warnings")}
    return {
        "memories": {namespace: counts.model_dump() for namespace, counts in outcome.memories.items()},
        "notes": outcome.notes,
        **{kind: [remark._asdict() for remark in listed] for kind, listed in remarks.items()},
    }


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count) or "none"


def _print(outcome: "Outcome", dry_run: bool) -> None:
    for where, reason in outcome.remarks.warnings:
        warn(f"Warning, {where}: {reason.rstrip('.')}.")
    for where, reason in outcome.remarks.failed:
        warn(f"Not read, {where}: {reason.rstrip('.')}.")
    _print_ignored(outcome.remarks.ignored, dry_run)
    if outcome.notes:
        say(f"Notes: {_counts(outcome.notes)}.")
    for namespace, counts in outcome.memories.items():
        say(f"Memories in {namespace}: {_counts(counts.model_dump())}.")
    if not outcome.memories:
        say("There was nothing to import.")
    if any(counts.forgotten for counts in outcome.memories.values()):
        say("What you had forgotten was left out. --again takes it.")
    if dry_run:
        say("This was a dry run: nothing was changed.")


def _print_ignored(ignored: Sequence["Remark"], in_full: bool) -> None:
    by_reason = defaultdict(list)
    for where, reason in ignored:
        by_reason[reason].append(where)
    for reason, places in by_reason.items():
        named = places if in_full else places[:_NAMED]
        more = f" and {len(places) - len(named):,} more (--dry-run lists them)" if places != named else ""
        say((f"Skipped, as {reason}: {'; '.join(named)}{more}", "dim"))
