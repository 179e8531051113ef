"""Adds an RDF file or a Wikidata JSON dump to the snapshot: all of it, or nothing."""

import bz2
import gzip
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import pyoxigraph
from pyoxigraph import Quad, RdfFormat

from retrievers.wikidata import snapshot_json
from retrievers.wikidata.snapshot import Snapshot, SnapshotError

Progress = Callable[[int, int], None]
"""Takes the bytes read and the bytes in all."""

_FORMATS = {".nt": RdfFormat.N_TRIPLES, ".ttl": RdfFormat.TURTLE, ".json": None, ".jsonl": None, ".ndjson": None}
_DECOMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {".gz": gzip.open, ".bz2": bz2.open}
_CHUNK = 200_000
_REPORT_EVERY = 10_000


def load(home: Path, file: Path, progress: Progress = lambda read, size: None) -> int:
    """The number of triples read. Raises `SnapshotError`, and then the snapshot is as it was."""
    name = Path(file.name.lower())
    suffix = Path(name.stem).suffix if name.suffix in _DECOMPRESSORS else name.suffix
    if suffix not in _FORMATS:
        raise SnapshotError(f"{file.name} is of no known format. Give a .nt, .ttl or .json file, plain, .gz or .bz2.")
    snapshot = Snapshot(home)
    draft = snapshot.folder / "loading"
    with snapshot.locked():
        try:
            earlier = snapshot.generations()
            _start(draft, earlier[-1] if earlier else None)
            count = _fill(draft, _read(file, _FORMATS[suffix], _DECOMPRESSORS.get(name.suffix), progress))
            if not count:
                raise SnapshotError(f"{file.name} holds no triples and no entities. Nothing was loaded.")
            draft.rename(snapshot.folder / str(int(earlier[-1].name) + 1 if earlier else 1))
        except (SyntaxError, OSError, EOFError, RuntimeError, zlib.error) as error:
            problem = " ".join(str(error).split())[:300]
            raise SnapshotError(f"{file.name} could not be loaded: {problem}. The snapshot is unchanged.") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        for old in earlier[:-1]:  # The last one stays, for a sweep may still be reading it.
            shutil.rmtree(old, ignore_errors=True)
    return count


def _start(draft: Path, current: Path | None) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    if current:
        shutil.copytree(current, draft, copy_function=_link_or_copy)


def _link_or_copy(source: str, target: str) -> None:
    """RocksDB never changes a table file, so generations can share them."""
    if source.endswith(".sst"):
        try:
            return os.link(source, target)
        except OSError:
            pass  # This file system has no hard links.
    shutil.copy2(source, target)
    return None


def _read(
    file: Path, rdf: RdfFormat | None, decompress: Callable[[IO[bytes]], Any] | None, progress: Progress
) -> Iterator[Quad]:
    size = file.stat().st_size
    with file.open("rb") as raw:
        stream = decompress(raw) if decompress else raw
        # Wikidata's own dumps hold IRIs that only a lenient parser accepts.
        quads = (
            pyoxigraph.parse(stream, rdf, lenient=True, rename_blank_nodes=True) if rdf else snapshot_json.quads(stream)
        )
        for count, quad in enumerate(quads):
            if count % _REPORT_EVERY == 0:
                progress(raw.tell(), size)
            yield quad
    progress(size, size)


def _fill(folder: Path, quads: Iterator[Quad]) -> int:
    store, count = pyoxigraph.Store(str(folder)), 0
    try:
        while chunk := list(islice(quads, _CHUNK)):
            store.bulk_extend(chunk)
            count += len(chunk)
        store.flush()
        store.optimize()
    finally:
        del store  # Closes it, even while a traceback holds this frame.
    return count
