"""The saved queries of `cypher/explore/`, and the links and files that take them into Neo4j Browser.

A file opens with its title and explanation as comments, and then names its inputs in one line:
`WITH 'default' AS namespace, 'Apple' AS words`. So it runs in Browser as it is, with no `:param` before it.
"""

import io
import re
import zipfile
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files
from urllib.parse import quote, urlencode, urlsplit

from app.domain.errors import NotFoundError
from app.domain.model import Model

_INPUT = re.compile(r"'([^']*)' AS (\w+)")
_INPUT_LINE = re.compile(r"^WITH .*$", re.MULTILINE)


class SavedQuery(Model):
    name: str
    title: str
    explanation: str
    inputs: dict[str, str]
    """Each with the value that it has unless another is given."""
    text: str

    def _with(self, written: Callable[[str], str]) -> str:
        line = "WITH " + ", ".join(f"{written(name)} AS {name}" for name in self.inputs)
        return _INPUT_LINE.sub(lambda _: line, self.text, count=1)

    def with_parameters(self) -> str:
        return self._with(lambda name: f"${name}")

    def filled(self, values: Mapping[str, str]) -> str:
        return self._with(lambda name: _literal(values.get(name, self.inputs[name])))


def _literal(value: str) -> str:
    # Browser decodes its address before it splits it, so `&` and `#` would end the query there.
    escaped = re.sub(r"['\\]", r"\\\g<0>", value)
    return "'" + re.sub(r"[&#\x00-\x1f]", lambda found: f"\\u{ord(found[0]):04x}", escaped) + "'"


def _parsed(file_name: str, text: str) -> SavedQuery:
    title, *explanation = re.findall(r"^// (.*)$", text, re.MULTILINE)
    return SavedQuery(
        name=file_name.removesuffix(".cypher").partition("_")[2],
        title=title,
        explanation=" ".join(explanation),
        inputs={name: value for value, name in _INPUT.findall(_INPUT_LINE.findall(text)[0])},
        text=text.strip(),
    )


@cache
def saved_queries() -> tuple[SavedQuery, ...]:
    paths = sorted(files("cypher").joinpath("explore").iterdir(), key=lambda path: path.name)
    return tuple(_parsed(path.name, path.read_text("utf-8")) for path in paths if path.name.endswith(".cypher"))


def saved_query(name: str) -> SavedQuery:
    for query in saved_queries():
        if query.name == name:
            return query
    raise NotFoundError(f"There is no saved query {name!r}. `nightproof cypher --list` names them.")


def browser_link(browser_url: str, bolt_url: str, user: str, query: str | None = None) -> str:
    """Opens Browser with the query in its editor. Browser asks for the password itself."""
    bolt = urlsplit(bolt_url)
    arguments = {"dbms": f"{bolt.scheme}://{quote(user)}@{bolt.netloc.rpartition('@')[2]}"}
    if query:
        arguments |= {"cmd": "edit", "arg": query}
    return f"{browser_url}?{urlencode(arguments, quote_via=quote)}"


def favourites(namespace: str) -> bytes:
    """A zip file that Browser takes as one folder of favourites."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, query in enumerate(saved_queries(), 1):
            archive.writestr(f"Nightproof/{number:02}_{query.name}.cypher", query.filled({"namespace": namespace}))
    return packed.getvalue()


def style() -> bytes:
    return files("graph_schema").joinpath("nightproof.grass").read_bytes()
