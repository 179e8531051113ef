"""The export's file: gzipped JSON Lines. A header, the nodes, the edges, and a last line that counts them."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints, TypeAdapter

from app.domain.errors import InvalidInputError
from app.domain.model import Model
from app.store.migrations import NewerFormatError, latest_version

FORMAT = "nightproof-export"
VERSION = 1
_LONGEST_LINE = 64 << 20


def _with_moments(properties: dict[str, Any]) -> dict[str, Any]:
    def revived(value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return datetime.fromisoformat(str(value.get("$datetime")))

    return {
        name: [revived(item) for item in value] if isinstance(value, list) else revived(value)
        for name, value in properties.items()
    }


Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]{1,100}$")]
Properties = Annotated[dict[str, Any], AfterValidator(_with_moments)]


class Header(Model):
    format: Literal["nightproof-export"] = "nightproof-export"
    version: int = VERSION
    graph_format: int
    created_at: datetime
    namespaces: list[str]
    files: dict[Literal["parameters.json", "reputation.toml"], str] = Field(default={})


class Node(Model):
    node: int
    label: Name
    properties: Properties


class Edge(Model):
    edge: Name
    start: int
    end: int
    properties: Properties


class Counts(Model):
    nodes: int
    edges: int


_LINE: TypeAdapter[Node | Edge | Counts] = TypeAdapter(Node | Edge | Counts)


def write(file: IO[bytes], header: Header, parts: Iterable[Node | Edge]) -> Counts:
    nodes = edges = 0
    file.seek(0)
    file.truncate()
    with gzip.open(file, "wt", compresslevel=3, encoding="utf-8", newline="\n") as lines:
        print(header.model_dump_json(), file=lines)
        for part in parts:
            nodes, edges = nodes + isinstance(part, Node), edges + isinstance(part, Edge)
            print(json.dumps(vars(part), ensure_ascii=False, default=_moment), file=lines)
        counts = Counts(nodes=nodes, edges=edges)
        print(counts.model_dump_json(), file=lines)
    return counts


def _moment(value: datetime) -> dict[str, str]:
    return {"$datetime": value.isoformat()}


def header_of(file: IO[bytes]) -> Header:
    try:
        fields = json.loads(next(_lines(file), b""))
        if fields["format"] == FORMAT and (fields["version"] > VERSION or fields["graph_format"] > latest_version()):
            raise NewerFormatError("This export was made by a newer Nightproof. Nothing was changed. Upgrade first.")
        return Header.model_validate(fields)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise InvalidInputError("file", "it is no export of Nightproof's. `nightproof import` takes others.") from None


def parts_of(file: IO[bytes]) -> Iterator[Node | Edge]:
    """Raises at the end if the file is not whole, so read it through once before acting on it."""
    nodes = edges = 0
    lines = _lines(file)
    next(lines)
    for number, line in enumerate(lines, start=2):
        try:
            part = _LINE.validate_json(line)
        except ValueError:
            raise damaged(f"line {number} cannot be read") from None
        if isinstance(part, Counts):
            if part != Counts(nodes=nodes, edges=edges) or next(lines, None):
                raise damaged("its last line counts other nodes and edges than it holds")
            return
        if isinstance(part, Node) and (edges or part.node != nodes):
            raise damaged(f"the node in line {number} is out of order")
        if isinstance(part, Edge) and not (0 <= part.start < nodes and 0 <= part.end < nodes):
            raise damaged(f"the edge in line {number} leads to no node")
        nodes, edges = nodes + isinstance(part, Node), edges + isinstance(part, Edge)
        yield part
    raise damaged("it was cut short")


def damaged(problem: str) -> InvalidInputError:
    return InvalidInputError("file", f"the export is damaged: {problem}. Nothing was changed. Export it again.")


def _lines(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    try:
        with gzip.open(file) as lines:
            yield from iter(lambda: lines.readline(_LONGEST_LINE), b"")
    except gzip.BadGzipFile:
        raise InvalidInputError("file", "it is not an intact gzip file, as `nightproof export` writes.") from None
    except (EOFError, zlib.error):
        raise damaged("it was cut short") from None
