"""How well a passage answers a query."""

from collections.abc import Sequence

from app.inference.cross_encoder import CrossEncoder, Pair

_MAX_TOKENS = 256


class Reranker:
    def __init__(self, name: str) -> None:
        self.name = name
        self._encoder = CrossEncoder(name, _MAX_TOKENS)

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        """A logit for each (query, passage): about -11 for an unrelated passage, above 0 for a relevant one."""
        return [float(logit) for logit in self._encoder.logits(pairs)[:, 0]] if pairs else []
