"""The prose of a message, without code, quoted output, or what the assistant's program wrapped around it."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
# Reminders, notifications, commands and their output all arrive as elements, under names that change between versions.
_ELEMENT = re.compile(r"(?<!`)<([A-Za-z][\w:-]{0,60})(?:\s[^<>]{0,500})?>")
_NOT_OWN_WORDS = ("blockquote", "table", "heading")
_UNPRINTABLE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_PLACEHOLDER = re.compile(r"\[[^\[\]]*\]")


def prose_lines(message: str) -> list[str]:
    lines: list[str] = []
    depth = 0
    for token in _MARKDOWN.parse(_without_elements(_UNPRINTABLE.sub("", message))):
        if token.type.rpartition("_")[0] in _NOT_OWN_WORDS:
            depth += token.nesting
        elif token.type == "inline" and not depth:
            lines += _lines(token)
    return lines


def _without_elements(message: str) -> str:
    kept, place, unclosed = [], 0, set()
    for opening in _ELEMENT.finditer(message):
        closing = f"</{opening[1]}>"
        if opening.start() < place or closing in unclosed:
            continue
        if (end := message.find(closing, opening.end())) < 0:
            unclosed.add(closing)
        else:
            kept.append(message[place : opening.start()])
            place = end + len(closing)
    return "".join([*kept, message[place:]])


def _lines(inline: Token) -> Iterator[str]:
    line, has_words, struck = "", False, 0
    for child in [*(inline.children or ()), Token("softbreak", "", 0)]:
        if child.tag == "s":
            struck += child.nesting
        elif child.type.endswith("break"):
            if has_words and not _PLACEHOLDER.fullmatch(line.strip()):  # Such as an image's, or an interruption's.
                yield " ".join(line.split())
            line, has_words = "", False
        elif child.type in ("text", "code_inline") and not struck:
            line += child.content
            has_words = has_words or (child.type == "text" and any(map(str.isalpha, child.content)))
