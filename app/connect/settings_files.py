"""Changing another program's settings file, and nothing else in it."""

import json
import re
import stat
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from app.domain.errors import InvalidInputError
from app.private_files import write_private

_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_BOM = "\ufeff"


@dataclass(frozen=True)
class Edit:
    file: Path
    change: Callable[[Any], None]
    """Works in place, on the parsed file."""
    empty: str = "{}"
    """What stands for a JSON file that is not there."""

    def preview(self) -> list[str]:
        """A line for each value that would go or come. None of the others is shown: they may be secrets."""
        text = self._text()
        return list(_differences("", _plain(self._parsed(text)), _plain(self._changed(text))))

    def apply(self) -> None:
        """Reads the file anew, as its program may have written to it since the preview."""
        text = self._text()
        data = self._changed(text)
        if _plain(data) == _plain(self._parsed(text)):
            return
        target = self.file.resolve()  # It may be a link into a repository of dotfiles.
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o600
        target.parent.mkdir(parents=True, exist_ok=True)
        write_private(target, self._written(data, text))
        target.chmod(mode)

    def _text(self) -> str:
        try:
            return self.file.read_bytes().decode()
        except FileNotFoundError:
            return ""
        except UnicodeError:
            raise self._refusal("it is not UTF-8") from None

    def _parsed(self, text: str) -> Any:
        is_toml, text = self.file.suffix == ".toml", text.removeprefix(_BOM)
        try:
            return tomlkit.parse(text) if is_toml else json.loads(text.strip() or self.empty, object_pairs_hook=_unique)
        except (ValueError, TOMLKitError) as error:
            raise self._refusal(f"it is not valid {'TOML' if is_toml else 'JSON'} ({error})") from None

    def _changed(self, text: str) -> Any:
        data = self._parsed(text)
        try:
            self.change(data)
        except (AttributeError, TypeError, ValueError, TOMLKitError):
            raise self._refusal("its settings are not laid out as its program documents") from None
        if _plain(self._parsed(self._written(data, text))) != _plain(data):
            raise self._refusal("its layout cannot be kept through this change")
        return data

    def _written(self, data: Any, before: str) -> str:
        if isinstance(data, tomlkit.TOMLDocument):
            text = _with_comments_of(before.removeprefix(_BOM), data.as_string())
        else:
            indent = _INDENT.search(before)
            text = json.dumps(data, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
            text = _HALF_CHARACTER.sub(lambda half: f"\\u{ord(half[0]):04x}", text)
        return _BOM * before.startswith(_BOM) + (re.sub(r"\r?\n", "\r\n", text) if "\r\n" in before else text)

    def _refusal(self, problem: str) -> InvalidInputError:
        return InvalidInputError(str(self.file), f"{problem}. The file is as it was. Mend it, and run this again.")


def _with_comments_of(before: str, after: str) -> str:
    """A table that is removed takes along the comments below it, which are about the next one."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    lines = []
    for kind, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        lost = (line for line in old[start:end] if kind != "equal" and line.lstrip().startswith("#"))
        lines += [*new[first:last], *(line for line in lost if line.strip() not in map(str.strip, new))]
    return "".join(lines)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in pairs]
    if len(set(names)) < len(names):
        raise ValueError(f"{max(names, key=names.count)!r} is there twice")
    return dict(pairs)


def _plain(data: Any) -> Any:
    return data.unwrap() if isinstance(data, tomlkit.TOMLDocument) else data


def _differences(path: str, before: Any, after: Any) -> Iterator[str]:
    if before == after:
        return
    kinds = {type(each) for each in (before, after) if each is not None}
    if kinds == {dict}:
        before, after = before or {}, after or {}
        for name in before | after:
            yield from _differences(f"{path}.{name}".lstrip("."), before.get(name), after.get(name))
        return
    is_list = kinds == {list} and not path.endswith(".args")
    old, new = ((each if is_list else [each]) if each is not None else [] for each in (before, after))
    for sign, these, others in (("-", old, new), ("+", new, old)):
        for each in (each for each in these if each not in others):
            yield f"{sign} {path}{': ' * bool(path)}{json.dumps(each, ensure_ascii=False, default=str)}"
