"""DeBERTa-v3's forward pass, for short texts on a CPU.

It gives the logits that transformers gives. That library projects all 512 relative positions again for each
batch, scores each token against them all, and pads. Here positions are projected once, only those within reach
are scored, texts are packed end to end, and the last layer finishes only the token that is classified.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import torch


def is_deberta_v3(config: Any) -> bool:
    return bool(
        config.model_type == "deberta-v2"
        and getattr(config, "share_att_key", False)
        and config.relative_attention
        and sorted(config.pos_att_type) == ["c2p", "p2c"]
        and getattr(config, "position_buckets", 0) > 0
        and not config.position_biased_input
        and not config.type_vocab_size
        and not getattr(config, "conv_kernel_size", 0)
    )


class PackedDeberta:
    def __init__(self, model: Any, max_tokens: int) -> None:
        self._model = model
        self._heads = model.config.num_attention_heads
        encoder, span = model.deberta.encoder, model.config.position_buckets
        positions = encoder.get_rel_embedding()[: 2 * span]
        self._layers = [
            (layer, *(self._by_head(project(positions)) for project in (own.query_proj, own.key_proj)))
            for layer in encoder.layer
            for own in [layer.attention.self]
        ]
        self._buckets = (encoder.get_rel_pos(positions.new_zeros(1, max_tokens, 1))[0] + span).clamp(0, 2 * span - 1)

    def __call__(self, texts: Sequence[Sequence[int]]) -> Any:
        """Logits, one row for each list of token ids."""
        return self._model.classifier(self._model.pooler(self._encode(texts, len(self._layers))[:, None]))

    def states(self, texts: Sequence[Sequence[int]], depth: int) -> Sequence[Any]:
        """Each text's tokens after `depth` layers, which must be fewer than all."""
        return list(self._encode(texts, depth).split([len(ids) for ids in texts]))

    def _encode(self, texts: Sequence[Sequence[int]], last: int) -> Any:
        lengths = [len(ids) for ids in texts]
        packed = torch.tensor([[id_ for ids in texts for id_ in ids]], device=self._buckets.device)
        hidden = self._model.deberta.embeddings(input_ids=packed)[0]
        for depth, (layer, *positions) in enumerate(self._layers[:last], start=1):
            own = layer.attention.self
            projected = (project(hidden).split(lengths) for project in (own.query_proj, own.key_proj, own.value_proj))
            context = torch.cat([self._attend(text, positions) for text in zip(*projected, strict=True)])
            if depth == len(self._layers):
                firsts = [0, *accumulate(lengths[:-1])]
                context, hidden = context[firsts], hidden[firsts]
            attended = layer.attention.output(context, hidden)
            hidden = layer.output(layer.intermediate(attended), attended)
        return hidden

    def _by_head(self, rows: Any) -> Any:
        return rows.view(len(rows), self._heads, -1).transpose(0, 1)

    def _attend(self, text: Sequence[Any], positions: Sequence[Any]) -> Any:
        query, key, value = map(self._by_head, text)
        length = query.shape[1]
        nearest, farthest = int(self._buckets[0, length - 1]), int(self._buckets[length - 1, 0])
        position_query, position_key = (rows[:, nearest : farthest + 1] for rows in positions)
        buckets = (self._buckets[:length, :length] - nearest).expand(self._heads, -1, -1)
        scores = query @ key.mT + (query @ position_key.mT).gather(2, buckets)
        scores += (position_query @ key.mT).gather(1, buckets)
        weights = (scores / (3 * query.shape[2]) ** 0.5).softmax(dim=2)
        return (weights @ value).transpose(0, 1).reshape(length, -1)
