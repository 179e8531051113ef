"""The MCP memory server's graph, as memory.jsonl or as one object. Its fragments become sentences here."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from app.domain.text.terms import has_han
from app.importers.contract import File
from app.importers.reading import Reading, Remark
from app.importers.table import COLUMNS

_LISTS = {"entities": "entity", "relations": "relation"}
# "Speaks Spanish" and "Founded in 1998" lack only their subject. "Favourite colour: red" is no predicate.
_PREDICATE = re.compile(
    r"(?i:is|was|has|had|does|did|can|will|went|wrote|won|made|built|left|[a-z]{2,}(?:[^\Wsu']s|ed))\b "
)
_PASSIVE = re.compile(r"(?i:born|based|located|founded|married|known|named|owned|employed|interested|headquartered) ")
_OF = re.compile(r"\w+ of$|^(?:part|friends?|allergic|responsible|similar) \w+$")


def recognises(file: File) -> bool:
    is_line = file.first.get("type") in ("entity", "relation") and file.first.keys() & {"entityType", "relationType"}
    return bool(is_line) or _is_graph(file.first)


def read(file: File) -> Reading:
    reading = Reading()
    for where, kind, item in _items(file):
        if kind == "entity" and _has_texts(item, "name"):
            _read_entity(reading, where, item)
        elif kind == "relation" and _has_texts(item, "from", "relationType", "to"):
            reading.add(where, text=_related(item["from"], item["relationType"], item["to"]), origin="ai")
        else:
            reason = "it is neither an entity with a `name` nor a relation with `from`, `relationType` and `to`"
            reading.failed.append(Remark(where, reason))
    return reading


def _is_graph(record: Mapping[str, Any]) -> bool:
    lists = [record[name] for name in _LISTS if record.get(name) is not None]
    # A table's row may list the entities in its text.
    return bool(lists) and all(isinstance(each, list) for each in lists) and "text" not in COLUMNS.named(record)


def _items(file: File) -> Iterator[tuple[str, object, Mapping[str, Any]]]:
    for line, record in file.records():
        if not _is_graph(record):
            yield f"line {line}", record.get("type"), record
            continue
        for name, kind in _LISTS.items():
            for number, item in enumerate(record.get(name) or (), start=1):
                yield f"{kind} {number}", kind, item if isinstance(item, dict) else {}


def _read_entity(reading: Reading, where: str, entity: Mapping[str, Any]) -> None:
    given = entity.get("observations") or []
    if not given:
        reading.ignored.append(Remark(where, "the entity has no observations"))
    about = {"entity": entity["name"], "entity_type": entity.get("entityType")}
    for number, observation in enumerate(given if isinstance(given, list) else [given], start=1):
        if isinstance(observation, dict | list):
            reading.failed.append(Remark(f"{where}, observation {number}", "it is not a text"))
        elif observation is not None and (text := str(observation).strip()):
            reading.add(where, text=_observed(_spaced(entity["name"]), text), origin="ai", metadata=about)


def _has_texts(record: Mapping[str, Any], *names: str) -> bool:
    return all(isinstance(record.get(name), str) and record[name].strip() for name in names)


def _spaced(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def _ended(text: str) -> str:
    return text if text[-1] in ".!?。！？" else text + ("。" if has_han(text[-1]) else ".")


def _observed(name: str, text: str) -> str:
    if re.match(rf"{re.escape(name)}(?![a-z])", text, re.IGNORECASE):
        return _ended(text)
    if _PASSIVE.match(text) or _PREDICATE.match(text):
        return _ended(f"{name} {_auxiliary(text)}{text[0].lower()}{text[1:]}")
    return _ended(f"{name}: {text}")


def _related(subject: str, relation: str, target: str) -> str:
    verb = _spaced(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", relation)).lower()
    if has_han(verb):
        return _ended(f"{_spaced(subject)}{verb}{_spaced(target)}")
    auxiliary = "is " if _OF.fullmatch(verb) and not verb.startswith(("is ", "was ")) else _auxiliary(f"{verb} ")
    return _ended(f"{_spaced(subject)} {auxiliary}{verb} {_spaced(target)}")


def _auxiliary(predicate: str) -> str:
    """ "Founded in 1998" wants one, and "founded Acme" does not."""
    if not re.match(r"(?i:\w+ (?:in|on|at|by|to|as|for|after)\b)", predicate):
        return ""
    if re.match(r"(?i:born|founded|named|\w+(?:ed|en) by)\b", predicate):
        return "was "
    return "is " if _PASSIVE.match(predicate) else ""
