"""Which words of a sentence are a secret. `scripts/secrets/fit.py` fits the weights.

A score for each word of the vocabulary lets most sentences pass at once. The others are read by the sentence model,
and small recurrent networks mark the secret in its states. Each errs on other odd lines, so their mean counts.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from safetensors.numpy import load

from app.domain.claims import Span
from app.inference.bert import Bert, Floats
from app.privacy.secrets.encoding import features, written
from app.privacy.secrets.words import Word

WEIGHTS_FILE = "prose.safetensors"
NETWORKS = 3
_SECRET = 0.5
_DOUBTFUL = 0.1


@cache
def _weights() -> dict[str, Floats]:
    stored = load((files("app.privacy.secrets") / "data" / WEIGHTS_FILE).read_bytes())
    return {name: array.astype(np.float32) for name, array in stored.items()}


class ProseReader:
    def __init__(self, bert: Callable[[], Bert]) -> None:
        self._bert = bert
        self._is_cue = lru_cache(maxsize=100_000)(self._scores_as_cue)

    def has_cue(self, words: Sequence[Word]) -> bool:
        """Whether they may be about a secret at all."""
        return any(map(self._is_cue, self._bert().token_ids(written(words)[0])))

    def secrets(self, lead: Sequence[Word], words: Sequence[Word]) -> list[Span]:
        """Among `words`, read after those that lead into them."""
        return _spans(words, _chances(features(self._bert(), [*lead, *words]), len(lead))[len(lead) :])

    def _scores_as_cue(self, token_id: int) -> bool:
        weights = _weights()
        return bool((self._bert().embedding(token_id) * weights["cue.weight"]).sum() + weights["cue.bias"][0] > 0)


def _spans(words: Sequence[Word], chances: Floats) -> list[Span]:
    """Where it is unsure how far a secret runs, it takes the rest of the sentence."""
    kept = [(word, chance) for word, chance in zip(words, chances, strict=True) if not word.is_mark]
    spans: list[Span] = []
    place = 0
    while place < len(kept):
        first = last = place
        if kept[place][1] >= _SECRET:
            while first and kept[first - 1][1] >= _DOUBTFUL:
                first -= 1
            while last + 1 < len(kept) and kept[last + 1][1] >= _SECRET:
                last += 1
            if last + 1 < len(kept) and kept[last + 1][1] >= _DOUBTFUL:
                last = len(kept) - 1
            spans.append((kept[first][0].start, kept[last][0].end))
        place = last + 1
    return spans


def _chances(rows: Floats, leading: int) -> Floats:
    return _sigmoid(np.mean([_logits(network, rows, leading) for network in range(NETWORKS)], axis=0))


def _logits(network: int, rows: Floats, leading: int) -> Floats:
    width = _weights()["0.narrow.weight"].shape[1]
    is_lead = (np.arange(len(rows)) < leading)[:, None]
    steps = np.hstack([np.tanh(_linear(rows[:, :width], f"{network}.narrow.{{}}")), rows[:, width:], is_lead])
    both_ways = np.hstack([_recurrent(network, steps, ""), _recurrent(network, steps[::-1], "_reverse")[::-1]])
    return _linear(both_ways, f"{network}.mark.{{}}")[:, 0]


def _recurrent(network: int, steps: Floats, direction: str) -> Floats:
    """As torch's GRU, which the API does without."""
    gates = _linear(steps, f"{network}.memory.{{}}_ih_l0{direction}").reshape(len(steps), 3, -1)
    states = np.zeros((len(steps) + 1, gates.shape[2]), np.float32)
    for place, given in enumerate(gates):
        held = _linear(states[place : place + 1], f"{network}.memory.{{}}_hh_l0{direction}").reshape(3, -1)
        reset, keep = _sigmoid(given[:2] + held[:2])
        states[place + 1] = (1 - keep) * np.tanh(given[2] + reset * held[2]) + keep * states[place]
    return states[1:]


def _linear(rows: Floats, layer: str) -> Floats:
    weight, bias = (_weights()[layer.format(part)] for part in ("weight", "bias"))
    return np.asarray(np.einsum("ri,oi->ro", rows, weight) + bias)


def _sigmoid(logits: Floats) -> Floats:
    return np.asarray((1 + np.tanh(logits / 2)) / 2)
