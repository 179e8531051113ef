"""Whether a word is a name, where its capital letter proves nothing: in a title, a heading or a table's cell."""

import json
import re
from functools import cache

from app.domain.terms import has_han
from app.inference.downloads import hub_model
from app.inference.settings import ModelSettings

_LIKELIER = 0.3


@cache
def _log_frequencies() -> dict[str, float]:
    """Of whole words as they were written, which the default English model's vocabulary records."""
    tokenizer = json.loads((hub_model(ModelSettings().english_nli_model) / "tokenizer.json").read_bytes())
    return {piece[1:]: score for piece, score in tokenizer["model"]["vocab"] if piece.startswith("▁")}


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
