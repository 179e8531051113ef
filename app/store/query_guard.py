"""Refuses what a read transaction would let a user's Cypher do: load a URL or a file, or call code with effects.

This reads the text, because Neo4j's plan leaves out a subquery that stands inside an expression.
"""

import re

from app.domain.errors import InvalidInputError

PROCEDURES = (
    "db.labels",
    "db.propertyKeys",
    "db.relationshipTypes",
    "db.schema.nodeTypeProperties",
    "db.schema.relTypeProperties",
    "db.schema.visualization",
    "db.index.fulltext.queryNodes",
)
"""A procedure's mode is no guide: `db.stats.clear` is one of the READ ones."""

_QUOTED_NAME = "_quoted_"
_NOT_CODE = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?:`[^`]*`)+|//[^\r\n]*|/\*.*?\*/""", re.DOTALL)
_BUILT_IN = re.compile(r"(?:date|(?:local)?(?:date)?time|duration|point|vector\.similarity)\.\w+", re.IGNORECASE)


def _code(query: str) -> str:
    """Without strings, comments and quoted names, and with no space around a dot."""
    blanks = {"`": f" {_QUOTED_NAME} ", "/": " "}
    code = _NOT_CODE.sub(lambda found: blanks.get(found[0][0], " '' "), query)
    return re.sub(r" ?\. ?", ".", " ".join(code.split()))


def _problem(query: str) -> str | None:
    # Neo4j replaces these before it reads the query, so one can spell a keyword or end a string.
    if "\\u" in query.lower():
        return "may not hold \\u escapes; write the character itself, or pass it as a parameter"
    code = _code(query)
    if not (code.isascii() and code.isprintable()):
        return "has a character outside ASCII that is not in quotes; put such a name between backticks"
    if re.search(r"load\W+csv", code, re.IGNORECASE):
        return "may not read files or URLs with LOAD CSV"
    if re.search(r"terminate\W+transaction", code, re.IGNORECASE):
        return "may not end transactions"
    for name in re.findall(r"(?<![a-z_])call\b(?! ?[({]) ?([\w.]*)", code, re.IGNORECASE):
        if name not in PROCEDURES:
            return f"may call only these procedures: {', '.join(PROCEDURES)}"
    for name in re.findall(r"(?<![\w.])([\w.]+) ?\(", code):
        if _QUOTED_NAME in name or ("." in name and name not in PROCEDURES and not _BUILT_IN.fullmatch(name)):
            return "may use only Cypher's own functions, under their plain names"
    return None


def require_harmless(query: str) -> None:
    if problem := _problem(query):
        raise InvalidInputError("query", problem)
