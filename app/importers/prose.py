"""The prose of a note, without Markdown's and Obsidian's syntax, code, tables, tasks and lists of links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.token import Token

from app.domain.terms import HAN

_CODE = r"(?P<code>^[ \t>]*(?P<fence>```+|~~~+).*?(?:^[ \t>]*(?P=fence)|\Z)|`[^`\n]+`)"
_HIDDEN = re.compile(_CODE + r"|%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)|^[ \t>]*\$\$.*?\$\$", re.DOTALL | re.MULTILINE)
_EMPTY = "\u2063"
"""Stands in each line of a comment, so that the lines around it keep their numbers and their paragraph."""
_CALLOUT = re.compile(r"\[![\w-]+\][+-]?[^\n]*")
_TASK = re.compile(r"\[.\](?:\s|$)")
_NOT_PROSE_LINE = re.compile(
    r"^[\w /*-]{1,60}::.*$|^.*(?:<%|\{\{[^{}\n]{1,80}\}\}).*$|^\[\^[^\]\n]+\]:.*$", re.MULTILINE
)
_INLINE_FIELD = re.compile(r"[\[(][\w -]{1,60}:: ?((?:\[\[[^\]\n]{1,300}\]\]|[^\])\n]){0,300})[\])]")
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|#\n]{0,300})(#[^\[\]|\n]{0,300})?(?:\|([^\[\]\n]{0,300}))?\]\]")
_TAG = re.compile(r"(?<!\S)#((?!\d+\b)\w[\w/-]*)")
_OUTER_TAGS = re.compile(r"^(?:#(?!\d+\b)\w[\w/-]*(?: +|$))+|(?<!\S)(?:#(?!\d+\b)\w[\w/-]* *){1,30}$", re.MULTILINE)
_BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)\s*\Z")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,50}\]|\^\[[^\]\n]{1,500}\]")
_HIGHLIGHT = re.compile(r"==(\S(?:[^\n=]{0,2000}\S)?)==")
_URL = re.compile(r"\w+://\S+")
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\W_{HAN}]+")
_FEWEST_WORDS = 3


@dataclass(frozen=True)
class Paragraph:
    text: str
    line: int
    anchor: str | None
    """Its block id, or else the heading above it: the nearest place that Obsidian can open."""
    quoted: bool
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Prose:
    paragraphs: list[Paragraph]
    tags: list[str]
    """Those on lines of their own, which are the whole note's."""


@cache
def _parser() -> MarkdownIt:
    # A footnote would be read as a link's definition.
    return MarkdownIt().enable(["table", "strikethrough"]).disable("reference")


def read_prose(body: str) -> Prose:
    shown = _HIDDEN.sub(lambda found: found["code"] or f"\n{_EMPTY}" * found[0].count("\n"), body)
    prose, heading = Prose([], []), None
    quotes: list[bool] = []
    tokens = _parser().parse(shown)
    for index, (opening, token) in enumerate(pairwise(tokens)):
        if opening.type == "blockquote_open":
            quotes.append(not any(_CALLOUT.match(each.content) for each in tokens[index + 1 : index + 3]))
        elif opening.type == "blockquote_close":
            quotes.pop()
        elif opening.type == "heading_open":
            heading = " ".join(re.sub(r"[#|^:\\\[\]]", " ", token.content).split())
        elif opening.type == "paragraph_open" and not _TASK.match(token.content):
            _add_paragraph(prose, token, heading, any(quotes))
    return prose


def _add_paragraph(prose: Prose, token: Token, heading: str | None, quoted: bool) -> None:
    marked = _NOT_PROSE_LINE.sub("", _CALLOUT.sub("", "".join(_pieces(token)).replace(_EMPTY, "")))
    block_id, tags = _BLOCK_ID.search(marked), _TAG.findall(marked)
    marked = _INLINE_FIELD.sub(r"\1", _OUTER_TAGS.sub("", _BLOCK_ID.sub("", marked)))
    marked = _TAG.sub(r"\1", _HIGHLIGHT.sub(r"\1", _FOOTNOTE.sub("", marked)))
    lines = [" ".join(line.split()) for line in _WIKILINK.sub(_link_text, marked).split("\n")]
    text = "\n".join(filter(None, lines))
    if not text:
        prose.tags.extend(tags)
    elif len(_WORD.findall(_URL.sub("", text))) >= _FEWEST_WORDS and _says_more_than_links(token):
        line = (token.map or [0])[0] + 1 + lines.index(text.partition("\n")[0])
        anchor = block_id[1] if block_id else heading
        prose.paragraphs.append(Paragraph(text, line, anchor, quoted, tuple(tags)))


def _pieces(token: Token, *, with_links: bool = True) -> Iterator[str]:
    hidden = 0
    for child in token.children or []:
        if child.tag == "s" or (child.tag == "a" and not with_links):
            hidden += child.nesting
        elif child.type.endswith("break"):
            yield "\n"
        elif child.type == "code_inline" and child.content.startswith(("=", "$=")):  # A Dataview query.
            continue
        elif child.type in ("text", "code_inline") and not hidden:
            yield child.content
        elif child.type == "html_inline" and child.content.lower().startswith("<br"):
            yield " "


def _says_more_than_links(token: Token) -> bool:
    return _WORD.search(_WIKILINK.sub("", "".join(_pieces(token, with_links=False)))) is not None


def _link_text(link: re.Match[str]) -> str:
    embedded, note, section, alias = link.groups()
    return "" if embedded else alias or note.rpartition("/")[2] or (section or "").lstrip("#^")
