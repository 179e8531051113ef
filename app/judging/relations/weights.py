"""The fitted weights of the judge. `scripts/relations/fit.py` writes them."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

WEIGHTS_FILE = "weights.npz"
Rows = NDArray[np.float32]
_HEADS = ("lasting", "same", "clash", "change", "own")


class Head(NamedTuple):
    """A logistic regression, or a network with one layer of rectified units."""

    mean: Rows
    spread: Rows
    weights: NDArray[np.float16]
    """A column for each unit. The last row holds the biases."""
    output: Rows
    """The units' weights, and last the bias. Empty for a regression."""

    def log_odds(self, rows: Rows) -> Rows:
        weights = self.weights.astype(np.float32)
        units = (rows - self.mean) / self.spread @ weights[:-1] + weights[-1]
        return np.asarray(units.clip(min=0) @ self.output[:-1] + self.output[-1] if self.output.size else units[:, 0])

    def __call__(self, rows: Rows) -> list[float]:
        return [float(each) for each in expit(self.log_odds(rows))]


class Weights(NamedTuple):
    origin: str
    model: str
    depth: int
    """The layer of `model` that is read."""
    lasting: Head
    """Of a claim's vector: it is a standing fact, and no passing remark."""
    same: Head
    """Of a pair's features: the two are about one thing."""
    clash: Head
    """Of a reading: they cannot both be current."""
    change: Head
    """Of a reading that clashes: the later tells what holds now, so that there is nothing to ask."""
    own: Head
    """Of a reading of one claim in its memory: its writer says it, and does not only pass it on."""

    def save(self, path: Path) -> None:
        arrays = {f"{name}.{field}": each for name in _HEADS for field, each in getattr(self, name)._asdict().items()}
        np.savez_compressed(path, origin=self.origin, model=self.model, depth=self.depth, **arrays)


@cache
def shipped() -> Weights:
    with (files("app.judging.relations") / "data" / WEIGHTS_FILE).open("rb") as file, np.load(file) as saved:
        heads = (Head(*(saved[f"{name}.{field}"] for field in Head._fields)) for name in _HEADS)
        return Weights(str(saved["origin"]), str(saved["model"]), int(saved["depth"]), *heads)


def lasting(vectors: Sequence[Rows]) -> list[float]:
    """For each of one or more claims, the probability that it is a standing fact."""
    return shipped().lasting(np.stack(vectors))
