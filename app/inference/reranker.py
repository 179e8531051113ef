"""How well a passage answers a query."""

import threading
from collections.abc import Sequence
from functools import cached_property

from app.inference.bert import Bert, suits
from app.inference.cross_encoder import CrossEncoder, Pair
from app.inference.downloads import hub_model

_MAX_TOKENS = 256


class Reranker:
    def __init__(self, name: str, *, seeks_gpu: bool = False) -> None:
        self.name = name
        self._seeks_gpu = seeks_gpu
        self._lock = threading.Lock()

    @cached_property
    def _encoder(self) -> Bert | CrossEncoder:
        folder = hub_model(self.name)
        if suits(folder, seeks_gpu=self._seeks_gpu):
            return Bert(folder, _MAX_TOKENS)
        return CrossEncoder(self.name, _MAX_TOKENS)

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        """A logit for each (query, passage): about -11 for an unrelated passage, above 0 for a relevant one."""
        if not pairs:
            return []
        with self._lock:
            encoder = self._encoder
        return [float(logit) for logit in encoder.logits(pairs)[:, 0]]
