"""The YAML properties at the top of a Markdown file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import yaml

from app.importers.characters import mended

_BLOCK = re.compile(r"\A\s*---[ \t]*\n(?:(.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_SIMPLE = re.compile(r"^([\w-]+):[ \t]*(.*?)[ \t]*$", re.MULTILINE)
_DEEPEST = 3


class Property(NamedTuple):
    name: str
    values: tuple[str, ...]
    line: int
    parents: tuple[str, ...] = ()
    """The keys that it is nested in."""


@dataclass(frozen=True)
class FrontMatter:
    properties: dict[str, tuple[str, ...]]
    body: str
    """With empty lines in place of the properties, so that line numbers hold."""
    broken: bool = False
    written: tuple[Property, ...] = ()
    """The properties as they stand in the file."""

    def values(self, *names: str) -> list[str]:
        return [item.strip() for name in names for item in self.properties.get(name, ()) if item.strip()]

    def first(self, *names: str) -> str | None:
        return next(iter(self.values(*names)), None)


def split_front_matter(text: str) -> FrontMatter:
    block = _BLOCK.match(text)
    if block is None:
        return FrontMatter({}, text)
    body, broken = "\n" * block[0].count("\n") + text[block.end() :], False
    source = "\n" * text.count("\n", 0, max(block.start(1), 0)) + (block[1] or "")
    try:
        root = yaml.compose(source, yaml.BaseLoader)
        if root is not None and not isinstance(root, yaml.MappingNode):  # A text that starts with a rule.
            return FrontMatter({}, text)
        written = tuple(_properties(root, (), set())) if root else ()
    except (yaml.YAMLError, RecursionError):
        # One bad line must not cancel the line that keeps a note private.
        lines = ((_SIMPLE.match(line), number) for number, line in enumerate(source.split("\n"), 1))
        written = tuple(Property(found[1], (found[2].strip("\"'"),), number) for found, number in lines if found)
        broken = True
    properties = {each.name.casefold(): each.values for each in written if not each.parents}
    return FrontMatter(properties, body, broken, written)


def _properties(mapping: yaml.Node, parents: tuple[str, ...], seen: set[int]) -> Iterator[Property]:
    """`seen` keeps YAML's aliases from multiplying a mapping."""
    seen.add(id(mapping))
    for name, value in (each for each in mapping.value if isinstance(each[0], yaml.ScalarNode)):
        items = value.value if isinstance(value, yaml.SequenceNode) else [value]
        values = (item.value if isinstance(item, yaml.ScalarNode) else _unquoted_link(item) for item in items)
        yield Property(mended(name.value), tuple(map(mended, filter(None, values))), name.start_mark.line + 1, parents)
        for item in items if len(parents) < _DEEPEST else ():
            if isinstance(item, yaml.MappingNode) and id(item) not in seen:
                yield from _properties(item, (*parents, mended(name.value)), seen)


def _unquoted_link(node: yaml.Node) -> str | None:
    """YAML takes [[Paris, Texas]] for a list within a list."""
    if not isinstance(node, yaml.SequenceNode) or not node.value:
        return None
    items = node.value[0].value if isinstance(node.value[0], yaml.SequenceNode) else node.value
    return f"[[{', '.join(item.value for item in items if isinstance(item, yaml.ScalarNode))}]]"
