"""The graph's format version, and the numbered steps that raise it."""

import re
from importlib.resources import files

from app.domain.errors import NightproofError
from app.domain.identity import new_id
from app.store import erasure
from app.store.graph import Graph, Queries

_LAST_WITHOUT_TRACES = 7
"""Up to this format, a forget left no note that a purge is pending."""


class NewerFormatError(NightproofError):
    pass


def _steps() -> dict[int, list[str]]:
    steps = {}
    for path in files("graph_schema").iterdir():
        if numbered := re.fullmatch(r"(\d{3})_\w+\.cypher", path.name):
            text = re.sub(r"^//.*$", "", path.read_text("utf-8"), flags=re.MULTILINE)
            steps[int(numbered[1])] = [statement for statement in text.split(";") if statement.strip()]
    return dict(sorted(steps.items()))


def latest_version() -> int:
    return max(_steps())


def stored_version(graph: Queries) -> int:
    return next((int(row["version"]) for row in graph.read("format.version")), 0)


def store_id(graph: Queries) -> str:
    """Tells this graph from any other that shares its Chroma server, or that stood here before a restore."""
    return str(graph.read("format.version")[0]["store_id"])


def set_store_id(graph: Queries, id_: str) -> None:
    graph.write("format.set_store_id", store_id=id_)


def migrate(graph: Graph) -> None:
    """Each step can be run twice, so a migration that was cut short simply starts again."""
    stored = stored_version(graph)
    if stored > latest_version():
        raise NewerFormatError(
            f"This data has format version {stored}, and this Nightproof reads up to {latest_version()}. "
            "Nothing was changed. Upgrade Nightproof."
        )
    if 0 < stored <= _LAST_WITHOUT_TRACES:
        erasure.note_traces(graph)
    run_steps(graph, after=stored)


def run_steps(graph: Graph, after: int) -> None:
    """Also brings data up to date that was restored from an older export."""
    for version, statements in _steps().items():
        if version > after:
            with graph.driver.session(database="neo4j") as session:
                for statement in statements:
                    session.run(statement).consume()  # In no transaction, so that a large step can take many.
            graph.write("format.record", version=version, store_id=new_id())
    graph.read("format.await_indexes")
