"""Sentence embeddings."""

import threading
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from app.inference.downloads import hub_model

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

Vectors = NDArray[np.float32]


class Embedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self._lock = threading.Lock()  # A fast tokenizer cannot be shared between threads.

    @cached_property
    def _model(self) -> "SentenceTransformer":
        from sentence_transformers import SentenceTransformer

        from app.inference.hardware import ready

        model = SentenceTransformer(str(hub_model(self.name)), local_files_only=True)
        ready(model)
        return model

    def __call__(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors, one row a text."""
        with self._lock:
            vectors = self._model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)
        return np.asarray(vectors, dtype=np.float32)
