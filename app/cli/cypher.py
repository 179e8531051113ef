"""`nightproof cypher`."""

import json
import sys
from typing import Annotated, Any

import typer

from app.cli.options import AsJson, Namespace
from app.cli.output import counted, print_json, print_table, say, warn
from app.domain.errors import InvalidInputError
from nightproof_client import Nightproof


def register(app: typer.Typer) -> None:
    app.command()(cypher)


def cypher(
    query: Annotated[str | None, typer.Argument(help="Cypher, or - for standard input. It can use $namespace.")] = None,
    saved: Annotated[str | None, typer.Option("--saved", "-s", metavar="NAME", help="Run a saved query.")] = None,
    parameter: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=TEXT", help="Or NAME:=JSON. May be repeated.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the saved queries.")] = False,
    limit: Annotated[int, typer.Option(help="The most rows.")] = 100,
    timeout: Annotated[float, typer.Option(help="The most seconds.")] = 10,
    namespace: Namespace = "default",
    as_json: AsJson = False,
) -> None:
    """Run a read-only Cypher query on the graph."""
    client = Nightproof(namespace=namespace)
    if listing:
        (print_json if as_json else _print_saved)(client.request("GET", "/v1/cypher/saved", scoped=False))
        return
    if (query is None) == (saved is None):
        raise InvalidInputError("query", "give either a query or --saved NAME; --list names the saved ones")
    body = {
        "query": sys.stdin.read() if query == "-" else query,
        "saved": saved,
        "parameters": dict(map(_parameter, parameter or [])),
        "limit": limit,
        "timeout_s": timeout,
    }
    (print_json if as_json else _print_rows)(client.request("POST", "/v1/cypher", body=body))


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise InvalidInputError("--param", f"{given!r} is not NAME=TEXT or NAME:=JSON")
    try:
        return (name[:-1], json.loads(value)) if name.endswith(":") else (name, value)
    except ValueError:
        raise InvalidInputError("--param", f"{value!r} is not JSON; for a text, write = without the colon") from None


def _print_saved(listed: Any) -> None:
    rows = [
        (each["name"], each["title"], ", ".join(name for name in each["inputs"] if name != "namespace"))
        for each in listed["results"]
    ]
    print_table(["name", "asks", "takes"], rows)


def _print_rows(table: Any) -> None:
    if not table["rows"]:
        say("No rows.")
        return
    print_table(table["columns"], ([_cell(value) for value in row] for row in table["rows"]))
    if table["truncated"]:
        warn(f"Cut off after {counted(len(table['rows']), 'row')}. --limit allows more.")


def _cell(value: Any) -> str:
    match value:
        case {"labels": list(labels), "properties": dict(properties), "element_id": _}:
            return f"(:{':'.join(labels)} {properties.get('name', '')}".rstrip() + ")"
        case {"type": str(kind), "start": _, "end": _}:
            return f"[:{kind}]"
        case {"nodes": [{"element_id": _} as first, *nodes], "relationships": list(edges)}:
            return _cell(first) + "".join(map(_step, edges, nodes))
        case list():
            return f"[{', '.join(map(_cell, value))}]"
        case dict():
            return "{" + ", ".join(f"{key}: {_cell(item)}" for key, item in value.items()) + "}"
    return value if isinstance(value, str) else json.dumps(value)


def _step(edge: Any, node: Any) -> str:
    arrow = "-{}->" if edge["end"] == node["element_id"] else "<-{}-"
    return arrow.format(_cell(edge)) + _cell(node)
