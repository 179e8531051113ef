"""Prose out of Markdown, cut into sentences that remember where each character stood."""

import re
from dataclasses import dataclass, replace

from app.domain.claims import Language, Span
from app.domain.text.sentences import sentence_spans
from app.domain.text.terms import HAN

LONGEST_SENTENCE = 1000
_NOT_PROSE = re.compile(
    r"\A---\n.*?\n---$|^ {0,3}(```|~~~).*?(?:^ {0,3}\1|\Z)|%%.*?%%|<!--.*?-->|^ {0,3}#{1,6} [^\n]*|^[ |:*_=-]{3,}$"
    r"|^\|[^\n]*(?=\n\|[ |:-]{3,}$)",
    re.MULTILINE | re.DOTALL,
)
_MARKER = re.compile(
    r"[ \t>]*(?:\[![\w-]+\][+-]? ?)?(?:(?:[-*+•]|\d{1,2}[.)])[ \t]+(?:\[[ xX]\] )?|\d{1,2}\.(?=[A-Z]))?"
)
_MARKUP = re.compile(
    r"!?\[\[(?:[^\[\]|]{1,200}\|)?(?P<link>[^\[\]]{1,200})\]\]|!?\[(?P<label>[^\[\]]{0,200})\]\([^()\s]{0,500}\)"
    r"|\*\*|(?<!\w)__|__(?!\w)|~~|`|(?<![\w*])\*(?=\w)|(?<=[\w.])\*(?![\w*])|\[(?:\d{1,3}|citation needed)\]"
    r"|(?<!\S)#[^\W\d][\w/-]*(?=(?: #[\w/-]+){0,9}\s*$)|[\x00-\x08\x0e-\x1f\u200b\ufeff\ud800-\udfff]"
)
_HAN = re.compile(f"[{HAN}]")


@dataclass(frozen=True)
class Sentence:
    text: str
    offsets: tuple[int, ...]
    """Where each character stands in the memory's text."""
    span: Span
    links: tuple[str, ...] = ()
    """The names that the note marked as [[links]]."""
    hedged: bool = False

    @property
    def language(self) -> Language:
        """Chinese unless it is English that quotes a Chinese name."""
        han = len(_HAN.findall(self.text))
        return (
            "zh" if han and han >= len(re.findall(r"\b[a-z]{2,}\b", self.text)) * 2 and not self._quotes_han() else "en"
        )

    def _quotes_han(self) -> bool:
        return re.search(r" (?:is|was|are|were|means) ", self.text) is not None and not _HAN.match(self.text[-2:])

    def source(self, start: int, end: int) -> Span | None:
        return (self.offsets[start], self.offsets[end - 1] + 1) if 0 <= start < end <= len(self.text) else None

    def part(self, words: Span, around: Span) -> "Sentence":
        """Its text is that of `words`, and its span covers `around`."""
        text = self.text[slice(*words)]
        start, end = self.source(around[0], len(self.text[: around[1]].rstrip())) or self.span
        links = tuple(name for name in self.links if name in text)
        return replace(self, text=text, offsets=self.offsets[slice(*words)], span=(start, end), links=links)

    def without(self, start: int, end: int) -> "Sentence":
        return replace(
            self, text=self.text[:start] + self.text[end:], offsets=self.offsets[:start] + self.offsets[end:]
        )


def split_sentences(text: str) -> list[Sentence]:
    prose = _NOT_PROSE.sub(lambda match: re.sub(r"[^\n]", " ", match[0]), text)
    sentences = []
    for start, end in _blocks(prose):
        plain, offsets, links = _plain(prose, start, end)
        for first, last in sentence_spans(plain, LONGEST_SENTENCE):
            words = plain[first:last]
            if re.search(r"[^\W_]", words):
                span = (offsets[first], offsets[last - 1] + 1)
                sentences.append(
                    Sentence(words, tuple(offsets[first:last]), span, tuple(n for n in links if n in words))
                )
    return sentences


def sentence_at(text: str, span: Span) -> Sentence | None:
    """A table's cell is not cut at its full stops."""
    plain, offsets, links = _plain(text, *span)
    plain = plain.rstrip()[:LONGEST_SENTENCE]
    if not re.search(r"[^\W_]", plain):
        return None
    return Sentence(plain, tuple(offsets[: len(plain)]), (offsets[0], offsets[len(plain) - 1] + 1), tuple(links))


def plain_text(line: str) -> str:
    return _plain(line, 0, len(line))[0].strip()


def _blocks(prose: str) -> list[Span]:
    """Lines without their list markers; a line that only wraps the one before is joined to it."""
    blocks: list[Span] = []
    for line in re.finditer(r"[^\n]+", prose):
        marker = _MARKER.match(line[0])
        start = line.start() + (marker.end() if marker else 0)
        previous = prose[slice(*blocks[-1])].rstrip() if blocks and blocks[-1][1] + 1 == line.start() else ""
        wraps = (
            len(previous) > 50 and previous[-1] not in ".!?:。！？" and (line[0][0].islower() or previous[-1] == ",")
        )
        if wraps or (
            previous and start == line.start() and re.search(r" (?:the|of|in|and|a|by|to|was|is)$", previous[-5:])
        ):
            blocks[-1] = (blocks[-1][0], line.end())
        else:
            blocks.append((start, line.end()))
    return blocks


def _plain(prose: str, start: int, end: int) -> tuple[str, list[int], list[str]]:
    line, hidden, links = prose[start:end], set[int](), []
    for match in _MARKUP.finditer(line):
        shown = range(*match.span(match.lastgroup)) if match.lastgroup and match[0][0] != "!" else range(0)
        hidden.update(index for index in range(*match.span()) if index not in shown)
        if match["link"]:
            links.append(match["link"])
    kept: list[int] = []
    for index, char in enumerate(line):
        if index not in hidden and not (char.isspace() and (not kept or line[kept[-1]].isspace())):
            kept.append(index)
    return "".join(" " if line[i].isspace() else line[i] for i in kept), [start + i for i in kept], links
