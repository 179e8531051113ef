"""Text to claims."""

import threading
from collections.abc import Sequence

from app.domain.claims import Claim
from app.domain.script import simplified_in_place
from app.extraction.chinese import preamble as chinese_preamble
from app.extraction.chinese.masking import Masked, mask
from app.extraction.chinese.reader import ChineseReader
from app.extraction.discourse import Discourse
from app.extraction.english.parsing import parse
from app.extraction.english.preamble import split_label, strip_preamble
from app.extraction.english.reader import EnglishReader
from app.extraction.english.words import Word
from app.extraction.pipelines import BATCH, Pipelines
from app.extraction.sentences import Sentence, split_sentences
from app.extraction.topics import with_topic
from app.extraction.utterance import Utterance

__all__ = ["Extractor", "Utterance"]


class Extractor:
    """Safe to share between threads. A language's model is loaded when that language is first met."""

    def __init__(self) -> None:
        self._pipelines = Pipelines()
        self._lock = threading.Lock()

    def extract(self, texts: Sequence[Utterance]) -> list[list[Claim]]:
        """The claims of each text, in the order of its sentences."""
        discourses = [Discourse(text) for text in texts]
        sentences = [(sentence, each) for each in discourses for sentence in split_sentences(each.utterance.text)]
        with self._lock:
            english = iter(self._english([pair for pair in sentences if pair[0].language == "en"]))
            chinese = iter(self._chinese([pair for pair in sentences if pair[0].language == "zh"]))
        claims: dict[int, dict[str, Claim]] = {id(discourse): {} for discourse in discourses}
        for sentence, discourse in sentences:
            if sentence.language == "en":
                found = EnglishReader(*next(english), discourse).claims()
            else:
                found = ChineseReader(next(chinese), discourse).claims()
            for claim in found:
                claims[id(discourse)].setdefault(claim.text, with_topic(claim, discourse.utterance.at.year))
        return [list(found.values()) for found in claims.values()]

    def _english(self, sentences: list[tuple[Sentence, Discourse]]) -> list[tuple[Sentence, list[Word], list[Word]]]:
        if not sentences:
            return []
        parts = [(*split_label(strip_preamble(sentence)), each.utterance.at) for sentence, each in sentences]
        parts = [(label, strip_preamble(body) if label else body, at) for label, body, at in parts]
        bodies = parse(self._pipelines["en"], [(body, at) for _, body, at in parts])
        labels = iter(parse(self._pipelines["en"], [(label, at) for label, _, at in parts if label]))
        return [
            (body, words, next(labels) if label else []) for (label, body, _), words in zip(parts, bodies, strict=True)
        ]

    def _chinese(self, sentences: list[tuple[Sentence, Discourse]]) -> list[Masked]:
        if not sentences:
            return []
        bodies = [chinese_preamble.strip_preamble(sentence) for sentence, _ in sentences]
        docs = self._pipelines["zh"].pipe((simplified_in_place(body.text) for body in bodies), batch_size=BATCH)
        return [
            mask(body, doc, each.utterance.at) for body, doc, (_, each) in zip(bodies, docs, sentences, strict=True)
        ]
