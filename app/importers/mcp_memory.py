"""The MCP memory server's memory.jsonl. An assistant wrote it, in fragments, which become sentences here."""

import re
from collections.abc import Mapping
from typing import Any

from app.domain.text.terms import has_han
from app.importers.contract import File
from app.importers.reading import Reading, Remark

# "Speaks Spanish" and "Founded in 1998" lack only their subject. "Favourite colour: red" is no predicate.
_PREDICATE = re.compile(
    r"(?i:is|was|has|had|does|did|can|will|went|wrote|won|made|built|left|[a-z]{2,}(?:[^\Wsu']s|ed))\b "
)
_PASSIVE = re.compile(r"(?i:born|based|located|founded|married|known|named|owned|employed|interested|headquartered) ")
_OF = re.compile(r"\w+ of$|^(?:part|friends?|allergic|responsible|similar) \w+$")


def recognises(file: File) -> bool:
    record = file.first
    return record.get("type") in ("entity", "relation") and bool(record.keys() & {"entityType", "relationType"})


def read(file: File) -> Reading:
    reading = Reading()
    for line, record in file.records():
        where, kind = f"line {line}", record.get("type")
        observations = record.get("observations") or []
        if kind == "entity" and _has_texts(record, "name") and isinstance(observations, list):
            if not observations:
                reading.ignored.append(Remark(where, "the entity has no observations"))
            about = {"entity": record["name"], "entity_type": record.get("entityType")}
            for observation in filter(str.strip, map(str, observations)):
                reading.add(where, text=_observed(_spaced(record["name"]), observation), origin="ai", metadata=about)
        elif kind == "relation" and _has_texts(record, "from", "relationType", "to"):
            reading.add(where, text=_related(record["from"], record["relationType"], record["to"]), origin="ai")
        else:
            reading.failed.append(Remark(where, "it is neither an entity with a name nor a relation between two"))
    return reading


def _has_texts(record: Mapping[str, Any], *names: str) -> bool:
    return all(isinstance(record.get(name), str) and record[name].strip() for name in names)


def _spaced(name: str) -> str:
    return " ".join(name.replace("_", " ").split())


def _ended(text: str) -> str:
    return text if text[-1] in ".!?。！？" else text + ("。" if has_han(text[-1]) else ".")


def _observed(name: str, observation: str) -> str:
    text = observation.strip()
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
