"""What the multilingual sentence model makes of each word."""

from collections.abc import Sequence

import numpy as np

from app.inference.bert import Bert, Floats
from app.privacy.secrets.words import Word

_LONGEST_READ = 14
"""More letters of a key say nothing, and would crowd out the words around it."""


def written(words: Sequence[Word]) -> tuple[str, list[tuple[int, int]]]:
    """The text that the model reads, and where each word stands in it."""
    text, spans = "", []
    for before, word in zip([None, *words], words, strict=False):
        if before and not (before.is_wide and word.is_wide) and word.text not in ".,:;?":
            text += " "
        read = (word.text if word.text.isalpha() else word.text[:_LONGEST_READ]).lower()[: 2 * _LONGEST_READ]
        spans.append((len(text), len(text) + len(read)))
        text += read
    return text, spans


def features(bert: Bert, words: Sequence[Word]) -> Floats:
    """A row for each word: the mean state of its tokens, and then its shape."""
    text, spans = written(words)
    offsets, states = bert.tokens(text)
    tokens, places = np.array(offsets), np.array(spans)
    inside = (tokens[:, 0] < places[:, 1:]) & (tokens[:, 1] > places[:, :1])
    means = np.einsum("wt,ts->ws", inside / inside.sum(axis=1, keepdims=True).clip(min=1), states)
    return np.hstack([means, [word.shape for word in words]], dtype=np.float32)
