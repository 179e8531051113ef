"""Sentence embeddings."""

import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from app.inference.bert import Bert, configuration, suits
from app.inference.downloads import hub_model

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, name: str, *, seeks_gpu: bool = False) -> None:
        self.name = name
        self._seeks_gpu = seeks_gpu
        self._lock = threading.Lock()  # A fast tokenizer cannot be shared between threads.

    @cached_property
    def _model(self) -> "SentenceTransformer":
        from sentence_transformers import SentenceTransformer

        from app.inference.hardware import ready

        model = SentenceTransformer(str(hub_model(self.name)), local_files_only=True)
        ready(model)
        return model

    @cached_property
    def _bert(self) -> Bert:
        folder = hub_model(self.name)
        return Bert(folder, _max_tokens(folder))

    @cached_property
    def _quick(self) -> Bert | None:
        folder = hub_model(self.name)
        fits = _max_tokens(folder) and _is_mean(folder) and suits(folder, seeks_gpu=self._seeks_gpu)
        return self._bert if fits else None

    def bert(self) -> Bert:
        """On the CPU, for a model that is known to be a plain BERT."""
        return self._bert

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one row a text."""
        with self._lock:
            vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)

    def quickly(self, texts: Sequence[str]) -> Vectors:
        """Sooner, with similarities that are off by about 0.01: good for a ranking, but not for a threshold."""
        with self._lock:
            quick = self._quick
        if quick is None:
            return self(texts)
        means = quick.means(texts)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), dtype=np.float32)


def _max_tokens(folder: Path) -> int:
    return int(configuration(folder, "sentence_bert_config.json").get("max_seq_length") or 0)


def _is_mean(folder: Path) -> bool:
    """Whether a text's vector is the mean of its tokens, with no step before or after."""
    steps = {each["type"].rpartition(".")[2] for each in configuration(folder, "modules.json")}
    pooling = configuration(folder, "1_Pooling/config.json")
    return (
        steps <= {"Transformer", "Pooling", "Normalize"}
        and [name for name, on in pooling.items() if on and "mode" in name] == ["pooling_mode_mean_tokens"]
        and not configuration(folder, "sentence_bert_config.json").get("do_lower_case")
        and not configuration(folder, "config_sentence_transformers.json").get("default_prompt_name")
    )
