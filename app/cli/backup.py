"""`nightproof export` and `restore`."""

import csv
import json
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from app.cli.options import AsJson
from app.cli.output import counted, print_json, say
from app.domain.errors import InvalidInputError
from app.domain.text.spreadsheet import guarded
from nightproof_client import Nightproof
from nightproof_client.models import Status

_COLUMNS = (
    *("id", "namespace", "text", "origin", "speaker", "thread", "at", "expires_at", "tags", "link", "check"),
    *("status", "verdict", "prior", "confidence", "correction", "metadata", "context"),
)
_PATIENCE_S = 3600


def register(app: typer.Typer) -> None:
    app.command()(export)
    app.command()(restore)


def export(
    file: Annotated[Path, typer.Argument(help="A new file: NAME.jsonl.gz for everything, NAME.csv for a table.")],
    namespace: Annotated[str | None, typer.Option("--namespace", "-n", help="Only this one. Default: all.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write everything to a file, history included, while the service runs."""
    if file.exists():
        raise InvalidInputError(str(file), "it exists already. Name a new file.")
    client = Nightproof(timeout_s=_PATIENCE_S)
    if file.suffix.lower() == ".csv":
        _write_table(client, file, [namespace] if namespace else client.request("GET", "/v1/namespaces")["results"])
    else:
        client.export(file, user_id=namespace)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        say(f"Wrote {file}, {file.stat().st_size / 1000:,.0f} kB. It holds your memories unencrypted.")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="What `export` wrote.")],
    as_json: AsJson = False,
) -> None:
    """Bring back an export. Its namespaces must be empty."""
    restored = Nightproof(timeout_s=_PATIENCE_S).restore(file)
    if as_json:
        print_json(restored)
        return
    memories = counted(restored["memories"], "memory", "memories")
    say(f"Restored {memories} in {', '.join(restored['namespaces']) or 'no namespace'}. The vectors follow.")
    for name in restored["files_kept"]:
        say(f"The data folder has its own {name}, which was kept.")


def _write_table(client: Nightproof, file: Path, namespaces: list[str]) -> None:
    from app.domain.secrets import MASK

    pages = (client.get_all(user_id=each, status=list(get_args(Status)))["results"] for each in namespaces)
    rows: list[Any] = [memory for page in pages for memory in reversed(page)]
    rows = [client.get(row["id"], user_id=row["namespace"]) if MASK in str(row) else row for row in rows]
    file.touch(mode=0o600, exist_ok=False)
    # Without the byte order mark, Excel does not read UTF-8.
    with file.open("w", encoding="utf-8-sig", newline="") as table:
        csv.writer(table).writerows([_COLUMNS, *([_cell(name, row[name]) for name in _COLUMNS] for row in rows)])


def _cell(column: str, value: Any) -> str:
    if value in (None, {}):
        return ""
    if column == "correction":
        return guarded(value["text"])
    if column == "context":
        value = {name: part for name, part in value.items() if part}
    if column == "tags":
        return guarded(", ".join(value))
    return guarded(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
