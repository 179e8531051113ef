"""How well a passage answers a query."""

import threading
from collections.abc import Sequence
from functools import cached_property

from app.inference.bert import Bert, is_plain_bert
from app.inference.cross_encoder import CrossEncoder, Pair
from app.inference.downloads import hub_model

_MAX_TOKENS = 256


class Reranker:
    def __init__(self, name: str, *, seeks_gpu: bool = False) -> None:
        """Looking for a GPU takes torch, which only the worker loads."""
        self.name = name
        self._seeks_gpu = seeks_gpu
        self._lock = threading.Lock()

    @cached_property
    def _encoder(self) -> Bert | CrossEncoder:
        folder = hub_model(self.name)
        if is_plain_bert(folder) and not (self._seeks_gpu and _has_gpu()):
            return Bert(folder, _MAX_TOKENS)
        return CrossEncoder(self.name, _MAX_TOKENS)

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        """A logit for each (query, passage): about -11 for an unrelated passage, above 0 for a relevant one."""
        if not pairs:
            return []
        with self._lock:
            encoder = self._encoder
        return [float(logit) for logit in encoder.logits(pairs)[:, 0]]


def _has_gpu() -> bool:
    import torch

    return bool(torch.accelerator.is_available())
