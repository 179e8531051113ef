"""ChatGPT's conversations.json. Each conversation is a tree, of which the branch that was last shown is read."""

import re
from collections.abc import Mapping
from typing import Any

from app.domain.identity import caption, digest
from app.domain.text.dates import in_cells
from app.importers.contract import File
from app.importers.reading import Reading, Remark, in_pieces

FILES = ("conversations.json", "conversations-*.json")
_ORIGINS = {"user": "user", "assistant": "ai"}
_CITATION = re.compile(r" ?(?:\ue200(?!entity)[^\ue201]{0,2000}\ue201|【\d[^】]{0,40}†[^】]{0,200}】)")
_ENTITY = re.compile(r'\ue200entity\ue202\["[^"]{0,100}", ?"([^"]{0,300})"[^\ue201]{0,2000}\ue201')
_PRIVATE_MARK = re.compile("[\ue200-\ue20f]")


def recognises(file: File) -> bool:
    return "mapping" in file.first


def read(file: File) -> Reading:
    reading = Reading()
    for number, (_, conversation) in enumerate(file.records(), start=1):
        title = caption(str(conversation.get("title") or "Untitled"), 150)
        where = f"conversation {number} ({title})"
        try:
            _read_conversation(reading, where, title, conversation)
        except (AttributeError, LookupError, TypeError, ValueError):
            reading.failed.append(Remark(where, "it is not a `mapping` tree of messages with a `current_node`"))
    return reading


def _read_conversation(reading: Reading, where: str, title: str, conversation: Mapping[str, Any]) -> None:
    started = conversation.get("create_time")
    # Titles repeat, and a conversation can be renamed between two exports.
    thread = f"chatgpt:{conversation.get('conversation_id') or conversation.get('id') or digest(title, started)}"
    said = started
    for turn, message in enumerate(_branch(conversation), start=1):
        said, role = message.get("create_time") or said, message["author"]["role"]
        text = _text(message["content"])
        if reason := _why_not(message, role, text):
            if any(message["content"].get("parts") or [message["content"].get("text")]):
                reading.ignored.append(Remark(f"{where}, message {turn}", reason))
            continue
        for piece in in_pieces(text):
            reading.add(
                f"{where}, message {turn}",
                text=piece,
                origin=_ORIGINS[role],
                at=in_cells.moment(said) if said else None,
                thread=thread,
                model=(message.get("metadata") or {}).get("model_slug") if role == "assistant" else None,
                metadata={"title": title},
            )


def _branch(conversation: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    nodes, path = conversation["mapping"], {}
    node_id = conversation["current_node"] if nodes else None
    if nodes and node_id not in nodes:
        raise LookupError(node_id)
    while node_id in nodes and node_id not in path:
        path[node_id] = nodes[node_id].get("message")
        node_id = nodes[node_id].get("parent")
    return [message for message in reversed(path.values()) if message]


def _text(content: Mapping[str, Any]) -> str:
    if content.get("content_type", "text") not in ("text", "multimodal_text"):
        return ""
    # A part that is no string is an image, or the transcript of something spoken.
    parts = (part if isinstance(part, str) else (part or {}).get("text") for part in content.get("parts") or ())
    text = _ENTITY.sub(r"\1", _CITATION.sub("", "\n".join(filter(None, parts))))
    return _PRIVATE_MARK.sub("", text).strip()


def _why_not(message: Mapping[str, Any], role: str, text: str) -> str | None:
    if role not in _ORIGINS or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation"):
        return "it is an instruction or a tool's output"
    if message.get("recipient", "all") not in ("all", None):
        return "it is addressed to a tool"
    return None if text else "it has no text"
