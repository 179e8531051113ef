"""A document's text in pieces small enough to index and to quote."""

import re

from app.domain.text.sentences import sentence_spans
from app.domain.text.terms import has_han

_LONGEST = 1000
_LONGEST_CHINESE = 350
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")


def split_passages(text: str) -> list[str]:
    """Runs of whole sentences, in order, as written. Once a passage is half full it ends with its paragraph."""
    longest = _LONGEST_CHINESE if has_han(text[:200]) else _LONGEST
    spans: list[tuple[int, int]] = []
    for start, end in sentence_spans(text, longest):
        if spans:
            first, last = spans[-1]
            complete = last - first > longest // 2 and _PARAGRAPH_BREAK.search(text, last, start)
            if end - first <= longest and not complete:
                spans[-1] = (first, end)
                continue
        spans.append((start, end))
    return [text[start:end] for start, end in spans]
