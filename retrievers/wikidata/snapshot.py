"""A local copy of Wikidata, or of a part of it, read in the same steps as the endpoint."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyoxigraph
from filelock import FileLock, Timeout

from retrievers.contract import Query
from retrievers.errors import SourceError
from retrievers.wikidata.names import spellings, tags
from retrievers.wikidata.rdf import ALIAS, LABEL, LANGUAGES, PROPERTY_TYPE
from retrievers.wikidata.subgraph import Step, Triple

_SAME_NAME = 0.9


class SnapshotError(SourceError):
    pass


class Snapshot:
    """Oxigraph cannot read a store while another process writes to it. So each load makes a new, numbered store,
    which never changes once it has its number, and readers take the highest.
    """

    def __init__(self, home: Path) -> None:
        self.folder = home / "snapshot"
        self._opened: tuple[tuple[Path, int], pyoxigraph.Store] | None = None

    @property
    def exists(self) -> bool:
        return bool(self.generations())

    def generations(self) -> list[Path]:
        """The oldest first."""
        return sorted((path for path in self.folder.glob("*") if path.name.isdigit()), key=lambda path: int(path.name))

    def version(self) -> tuple[Path, int] | None:
        """Changes with each load, also with the first after a removal."""
        return next(((path, path.stat().st_mtime_ns) for path in self.generations()[-1:]), None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held by whoever changes the snapshot."""
        self.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise SnapshotError("Another load is changing the snapshot. Try again when it has finished.") from None
        try:
            yield
        finally:
            lock.release()

    def knows(self, name: str) -> bool:
        """Whether the name, in either Chinese script and any typography, is a label or alias."""
        store = self._store()
        return store is not None and any(
            next(store.quads_for_pattern(None, pyoxigraph.NamedNode(via), pyoxigraph.Literal(text, language=tag)), None)
            for text, closeness in spellings(name).items()
            if closeness >= _SAME_NAME
            for tag in tags(text)
            for via in (LABEL, ALIAS)
        )

    def fetch(self, step: Step, about: Sequence[Query] = ()) -> list[Triple]:
        """By pattern and not by SPARQL, which could not name a blank node in a file written by hand."""
        if (store := self._store()) is None:
            return []
        patterns: list[tuple[Any, Any, Any]] = [
            *((_node(subject), _node(predicate), None) for subject, predicate in step.values),
            *((None, _node(predicate), text) for predicate, text in step.subjects),
            *((_node(subject), None, _node(value)) for subject, value in step.links),
            *((_node(subject), None, None) for subject in step.wholes),
            *((None, _node(PROPERTY_TYPE), _node(kind)) for kind in step.properties),
        ]
        try:
            found = [_triple(quad) for pattern in patterns for quad in store.quads_for_pattern(*pattern)]
            outlines = {
                Triple(subject, quad.predicate.value)
                for subject in step.outlines
                for quad in store.quads_for_pattern(_node(subject), None, None)
            }
        except (OSError, RuntimeError) as error:
            raise self._damaged(error) from None
        return [*(each for each in found if each.tag in ("", *LANGUAGES)), *outlines]

    def remove(self) -> None:
        with self.locked():
            for folder in self.folder.iterdir():
                if folder.is_dir():
                    shutil.rmtree(folder)

    def _store(self) -> pyoxigraph.Store | None:
        if (version := self.version()) is None:
            self._opened = None
        elif self._opened is None or self._opened[0] != version:
            try:
                self._opened = version, pyoxigraph.Store.read_only(str(version[0]))
            except (OSError, RuntimeError) as error:
                raise self._damaged(error) from None
        return self._opened[1] if self._opened else None

    def _damaged(self, error: Exception) -> SnapshotError:
        return SnapshotError(f"The snapshot cannot be read ({error}). Delete {self.folder} and load it again.")


def _node(name: str) -> pyoxigraph.NamedNode | pyoxigraph.BlankNode:
    try:
        return pyoxigraph.BlankNode(name[2:]) if name.startswith("_:") else pyoxigraph.NamedNode(name)
    except ValueError:
        return pyoxigraph.BlankNode()  # A text where an item belongs: nothing is known of it.


def _triple(quad: Any) -> Triple:
    subject, value = (
        str(term) if isinstance(term, pyoxigraph.BlankNode) else term.value for term in (quad.subject, quad.object)
    )
    return Triple(subject, quad.predicate.value, value, getattr(quad.object, "language", None) or "")
