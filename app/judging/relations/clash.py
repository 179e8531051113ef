"""Whether a later note leaves an earlier statement true.

NLI's own answer calls almost any two different things a contradiction, such as two allergies or two people's homes.
Its inner layers know better, so a linear model reads those. `scripts/fit_relations.py` fits it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from app.domain.errors import UnavailableError
from app.domain.model import Model
from app.domain.text.terms import has_han
from app.inference.nli import Nli
from app.judging.relations.lexicon import data_text

WEIGHTS_FILE = "clash.json"
Texts = tuple[str, str]


class Weights(Model):
    origin: str
    model: str
    depth: int
    bias: float
    weights: tuple[float, ...]


@cache
def shipped() -> Weights:
    return Weights.model_validate_json(data_text(WEIGHTS_FILE))


def _closed(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith(tuple(".!?。！？")) else text + ("。" if has_han(text[-1:]) else ".")


def prompt(earlier: str, later: str) -> Texts:
    """With the earlier text in the premise, one that the later leaves alone is entailed."""
    return f"Earlier: {_closed(earlier)} Update: {_closed(later)}", f"It is still true that {_closed(earlier)}"


@dataclass(frozen=True)
class ClashReader:
    nli: Nli
    fitted: Weights = field(default_factory=shipped)

    def __call__(self, pairs: Sequence[Texts]) -> list[float]:
        """For each (earlier, later), the probability that they cannot both be current."""
        name, fitted = self.nli.name, self.fitted
        is_fitted = name == fitted.model or Path(name).expanduser().is_dir()
        states = self.nli.states([prompt(*pair) for pair in pairs], fitted.depth) if is_fitted else None
        if states is None or states.shape[1] != len(fitted.weights):
            raise UnavailableError(
                f"Memories cannot be compared: the weights were fitted to {fitted.model}, and `relation_model` is "
                f"{name}. Unset it, or fit them again with scripts/fit_relations.py."
            )
        log_odds = states @ np.array(fitted.weights) + fitted.bias
        return [float(each) for each in 1 / (1 + np.exp(-log_odds))]
