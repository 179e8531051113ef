"""The YAML properties at the top of a Markdown file."""

import re
from dataclasses import dataclass
from typing import Any

import yaml

_BLOCK = re.compile(r"\A\s*---[ \t]*\n(?:(.*?)\n)??(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_SIMPLE = re.compile(r"^([\w-]+):[ \t]*(.*?)[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class FrontMatter:
    properties: dict[str, Any]
    body: str
    """With empty lines in place of the properties, so that line numbers hold."""
    broken: bool = False

    def values(self, *names: str) -> list[str]:
        found = [self.properties.get(name) for name in names]
        listed = (item for value in found for item in (value if isinstance(value, list) else [value]))
        return [item.strip() for item in listed if isinstance(item, str) and item.strip()]

    def first(self, *names: str) -> str | None:
        return next(iter(self.values(*names)), None)


def split_front_matter(text: str) -> FrontMatter:
    block = _BLOCK.match(text)
    if block is None:
        return FrontMatter({}, text)
    body, source, broken = "\n" * block[0].count("\n") + text[block.end() :], block[1] or "", False
    try:
        properties = yaml.load(source, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError):
        # One bad line must not cancel the line that keeps a note private.
        properties, broken = {name: value.strip("\"'") for name, value in _SIMPLE.findall(source)}, True
    if not isinstance(properties, dict):  # A text that starts with a rule.
        return FrontMatter({}, text)
    return FrontMatter({str(name).casefold(): value for name, value in properties.items()}, body, broken)
