"""A transformer that reads two texts together."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.domain.errors import UnavailableError
from app.inference.downloads import hub_model

if TYPE_CHECKING:
    from app.inference.deberta import PackedDeberta

Pair = tuple[str, str]
_BATCH_TOKENS = 512


class Tokens(NamedTuple):
    spans: NDArray[np.int64]
    """Where each starts and ends in the text."""
    states: NDArray[np.float32]


class CrossEncoder:
    def __init__(self, name: str, max_tokens: int) -> None:
        self.name = name
        self._max_tokens = max_tokens
        self._lock = threading.Lock()  # A fast tokenizer cannot be shared between threads.

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        from transformers import AutoModelForSequenceClassification, AutoTokenizer

        from app.inference.hardware import ready

        folder = hub_model(self.name)
        model = AutoModelForSequenceClassification.from_pretrained(folder, dtype="auto", local_files_only=True)
        ready(model)
        return AutoTokenizer.from_pretrained(folder, local_files_only=True), model

    @cached_property
    def _packed(self) -> "PackedDeberta | None":
        from app.inference.deberta import PackedDeberta, is_deberta_v3

        model = self._loaded[1]
        return PackedDeberta(model, self._max_tokens) if is_deberta_v3(model.config) else None

    @property
    def labels(self) -> list[str]:
        """The names of the logits' columns."""
        with self._lock:
            names = self._loaded[1].config.id2label
        return [str(names[column]).lower() for column in range(len(names))]

    def logits(self, pairs: Sequence[Pair]) -> NDArray[np.float32]:
        """One row for each of one or more pairs."""
        import torch

        distinct = list(dict.fromkeys(pairs))
        rows: dict[Pair, NDArray[np.float32]] = {}
        with self._lock, torch.inference_mode():
            tokenizer, model = self._loaded
            firsts, seconds = (list(texts) for texts in zip(*distinct, strict=True))
            encoded = tokenizer(firsts, seconds, truncation=True, max_length=self._max_tokens)
            for batch in _batches([len(ids) for ids in encoded["input_ids"]]):
                columns = {key: [values[index] for index in batch] for key, values in encoded.items()}
                if self._packed:
                    logits = self._packed(columns["input_ids"])
                else:
                    logits = model(**tokenizer.pad(columns, return_tensors="pt").to(model.device)).logits
                rows.update(zip((distinct[index] for index in batch), logits.cpu().numpy(), strict=True))
        return np.stack([rows[pair] for pair in pairs])

    def states(self, pairs: Sequence[Pair], depth: int) -> NDArray[np.float32]:
        """One row for each pair: the mean of each text's tokens after `depth` layers, side by side."""
        import torch

        rows = {}
        with self._lock, torch.inference_mode():
            tokenizer, packed = self._loaded[0], self._deeper_than(depth)
            firsts, seconds = (list(texts) for texts in zip(*pairs, strict=True))
            ids = tokenizer(firsts, seconds, truncation=True, max_length=self._max_tokens)["input_ids"]
            for batch in _batches([len(each) for each in ids]):
                for index, tokens in zip(batch, packed.states([ids[i] for i in batch], depth), strict=True):
                    end = ids[index].index(tokenizer.sep_token_id)
                    rows[index] = torch.cat([tokens[1:end].mean(0), tokens[end + 1 :].mean(0)]).cpu().numpy()
        return np.stack([rows[index] for index in range(len(pairs))])

    def tokens(self, text: str, depth: int) -> Tokens:
        """One text's tokens after `depth` layers, without the two that mark its ends."""
        import torch

        with self._lock, torch.inference_mode():
            encoded = self._loaded[0](text, truncation=True, max_length=self._max_tokens, return_offsets_mapping=True)
            [states] = self._deeper_than(depth).states([encoded["input_ids"]], depth)
        return Tokens(np.array(encoded["offset_mapping"])[1:-1], states[1:-1].cpu().numpy())

    def _deeper_than(self, depth: int) -> "PackedDeberta":
        if not self._packed or depth >= self._loaded[1].config.num_hidden_layers:
            raise UnavailableError(f"{self.name} is no DeBERTa-v3 model with more than {depth} layers.")
        return self._packed


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Indexes grouped by length, since padding costs as much as text."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        full = (len(batch) + 1) * lengths[index] > _BATCH_TOKENS
        if batch and (full or lengths[index] > 1.3 * lengths[batch[0]] + 4):
            yield batch
            batch = []
        batch.append(index)
    yield batch
