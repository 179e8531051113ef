"""Readies a model for this machine: a GPU where torch finds one, and otherwise the CPU's quickest matrix kernels."""

from typing import Any

import torch


def ready(model: torch.nn.Module) -> None:
    """In place, from a checkpoint of any precision. What passes between layers stays in float32."""
    model.eval().requires_grad_(False)
    if torch.accelerator.is_available():
        model.to(torch.accelerator.current_accelerator(), torch.float32)
        return
    if dtype := _matrix_dtype():
        pack_linear_layers(model, dtype)
    for name, table in list(model.named_modules()):
        if isinstance(table, torch.nn.Embedding) and name.endswith("word_embeddings") and table.weight.itemsize < 4:
            model.set_submodule(name, _NarrowEmbedding(table))
    model.float()  # Some checkpoints are in float16, which is up to ten times slower on a CPU.


def _matrix_dtype() -> torch.dtype | None:
    if not (torch.backends.mkldnn.is_available() and torch.cpu._is_avx2_supported()):
        return None
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def pack_linear_layers(model: torch.nn.Module, dtype: torch.dtype) -> None:
    """Only the encoder's: a classifier's few outputs cost nothing, and would lose most by rounding."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, torch.nn.Linear) and ".layer." in name:
            model.set_submodule(name, _PackedLinear(layer, dtype))


class _PackedLinear(torch.nn.Module):
    """By oneDNN. On AMD processors torch's default, MKL, takes twice as long in float32."""

    def __init__(self, layer: torch.nn.Linear, dtype: torch.dtype) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().to(dtype), 256)
        self._bias = None if layer.bias is None else layer.bias.detach().to(torch.float32, copy=True)

    def forward(self, rows: torch.Tensor) -> Any:
        rows = rows.to(self._weight.dtype)
        return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, "none", [], "").float()


class _NarrowEmbedding(torch.nn.Module):
    """The vocabulary is a third or more of a model. It stays in the checkpoint's float16, and loses nothing."""

    def __init__(self, table: torch.nn.Embedding) -> None:
        super().__init__()
        self._rows = table.weight.detach().clone()  # A view would keep the whole checkpoint mapped.

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self._rows[ids].float()
