"""Readies a model for this machine: a GPU where torch finds one, and otherwise the CPU's quickest matrix kernels."""

from typing import Any

import torch

_WIDE = 1024
"""In narrower layers, rounding to bytes costs about as much time as it saves."""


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
    if torch.cpu._is_avx512_bf16_supported():
        return torch.bfloat16
    return torch.int8 if torch.cpu._is_vnni_supported() else torch.float32  # Without VNNI, sums of bytes overflow.


def pack_linear_layers(model: torch.nn.Module, dtype: torch.dtype) -> None:
    """Only the encoder's: a classifier's few outputs cost nothing, and would lose most by rounding."""
    for name, layer in list(model.named_modules()):
        if isinstance(layer, torch.nn.Linear) and ".layer." in name:
            if dtype == torch.int8 and min(layer.weight.shape) >= _WIDE:
                model.set_submodule(name, _ByteLinear(layer))
            else:
                model.set_submodule(name, _PackedLinear(layer, dtype if dtype.is_floating_point else torch.float32))


class _PackedLinear(torch.nn.Module):
    """By oneDNN. On AMD processors torch's default, MKL, takes twice as long in float32."""

    def __init__(self, layer: torch.nn.Linear, dtype: torch.dtype) -> None:
        super().__init__()
        self._weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach().to(dtype), 256)
        self._bias = None if layer.bias is None else layer.bias.detach().to(torch.float32, copy=True)

    def forward(self, rows: torch.Tensor) -> Any:
        rows = rows.to(self._weight.dtype)
        return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, "none", [], "").float()


class _ByteLinear(torch.nn.Module):
    """In 8 bits. Each token has its own scale, so that no answer depends on what else is in the batch."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.detach().float()
        self._steps = weight.abs().amax(dim=1).clamp(min=1e-12) / 127
        rounded = (weight / self._steps[:, None]).round().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(rounded, [256, layer.in_features])
        self._zeros = torch.zeros(layer.out_features, dtype=torch.int64)
        self._bias = torch.zeros(1) if layer.bias is None else layer.bias.detach().to(torch.float32, copy=True)

    def forward(self, rows: torch.Tensor) -> Any:
        steps = torch.maximum(rows.amax(-1, keepdim=True), -rows.amin(-1, keepdim=True)).clamp_(min=1e-12) / 127
        # By way of int16, as torch has no quick conversion from floats to unsigned bytes.
        rounded = (rows * (1 / steps)).add_(128.5).to(torch.int16).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            rounded, 1.0, 128, self._weight, self._steps, self._zeros, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(self._bias, sums, steps, out=sums)


class _NarrowEmbedding(torch.nn.Module):
    """The vocabulary is a third or more of a model. It stays in the checkpoint's float16, and loses nothing."""

    def __init__(self, table: torch.nn.Embedding) -> None:
        super().__init__()
        self._rows = table.weight.detach().clone()  # A view would keep the whole checkpoint mapped.

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self._rows[ids].float()
