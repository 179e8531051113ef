"""Text to claims."""

import re
from collections.abc import Sequence

from app.domain.claims import Claim
from app.domain.terms import has_han
from app.extraction.utterance import Utterance

__all__ = ["Extractor", "Utterance"]


class Extractor:
    def extract(self, texts: Sequence[Utterance]) -> list[list[Claim]]:
        return [
            [
                Claim(text=match[0], language="zh" if has_han(match[0]) else "en", span=match.span())
                for match in re.finditer(r"\S.*?(?:[.!](?= [A-Z])|。|$)", utterance.text, re.MULTILINE)
            ]
            for utterance in texts
        ]
