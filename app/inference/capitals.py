"""Whether a word is a name, where its capital letter proves nothing: in a title, a heading or a table's cell."""

import json
import re
from functools import cache

from app.domain.text.terms import has_han
from app.inference.downloads import hub_model
from app.inference.settings import ModelSettings

_LIKELIER = 0.3


@cache
def _log_frequencies() -> dict[str, float]:
    """Of whole words as they were written, which the default English model's vocabulary records."""
    pieces = _vocabulary(ModelSettings().english_nli_model)
    return {piece[1:]: score for piece, score in pieces if piece.startswith("▁")}


@cache
def _chinese_words() -> frozenset[str]:
    return frozenset(piece for piece, _ in _vocabulary(ModelSettings().multilingual_nli_model) if has_han(piece))


def _vocabulary(model: str) -> list[tuple[str, float]]:
    return list(json.loads((hub_model(model) / "tokenizer.json").read_bytes())["model"]["vocab"])


def is_chinese_word(word: str) -> bool:
    """It is common enough for the multilingual model to have it whole."""
    return word in _chinese_words()


def is_ordinary_word(word: str) -> bool:
    """It is known, and mostly written without a capital."""
    return word.lower() in _log_frequencies() and not is_proper_word(word)


def is_proper_word(word: str) -> bool:
    """People write it with a capital more often than without, or it is too rare to be an ordinary word."""
    frequencies = _log_frequencies()
    if word.lower() not in frequencies:
        return len(word) > 1 and not word.islower()
    return frequencies.get(word.title(), float("-inf")) - frequencies[word.lower()] > _LIKELIER


def is_proper(name: str) -> bool:
    """Whether it can hardly be ordinary words. Chinese has no capitals to tell by."""
    words = re.findall(r"[^\W\d_]+", name)
    return has_han(name) or any(map(is_proper_word, words)) or len(re.findall(r"\b[A-Z\d]", name)) > 1
