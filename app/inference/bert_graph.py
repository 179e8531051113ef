"""BERT's layers as an ONNX graph that multiplies bytes. It is built from the checkpoint in under a second."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

INPUT = "embeddings"
_RUNTIME = "com.microsoft"
_LARGEST_WEIGHT = 63
"""With the eighth bit, sums of products would overflow on processors without VNNI."""
Weights = Callable[[str], NDArray[np.float32]]


def bert_graph(config: Mapping[str, Any], weights: Weights) -> bytes:
    """From one text's summed embeddings to its tokens' last states."""
    graph = _Graph(weights, config["layer_norm_eps"])
    hidden = graph.normalised(INPUT, "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{index}" for index in range(config["num_hidden_layers"])):
        projected = [graph.linear(hidden, f"{layer}.attention.self.{name}") for name in ("query", "key", "value")]
        context = graph.add("MultiHeadAttention", *projected, domain=_RUNTIME, num_heads=config["num_attention_heads"])
        hidden = graph.residual(context, hidden, f"{layer}.attention.output")
        widened = graph.add("Gelu", graph.linear(hidden, f"{layer}.intermediate.dense"), domain=_RUNTIME)
        hidden = graph.residual(widened, hidden, f"{layer}.output")
    return graph.serialised(hidden, config["hidden_size"])


class _Graph:
    """Each method adds nodes, and returns the name of their output."""

    def __init__(self, weights: Weights, epsilon: float) -> None:
        self._weights = weights
        self._epsilon = epsilon
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def linear(self, rows: str, layer: str) -> str:
        weight, bias = self._parameters(layer)
        steps = np.abs(weight).max(axis=1).clip(min=1e-12) / _LARGEST_WEIGHT
        rounded, zeros = np.round(weight.T / steps).astype(np.int8), np.zeros(len(steps), np.int8)
        return self.add("DynamicQuantizeMatMul", rows, rounded, steps, zeros, bias, domain=_RUNTIME)

    def normalised(self, rows: str, layer: str) -> str:
        return self.add("LayerNormalization", rows, *self._parameters(layer), epsilon=self._epsilon)

    def residual(self, rows: str, carried: str, block: str) -> str:
        return self.normalised(self.add("Add", self.linear(rows, f"{block}.dense"), carried), f"{block}.LayerNorm")

    def serialised(self, output: str, width: int) -> bytes:
        ends = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None, width]) for name in (INPUT, output)]
        graph = helper.make_graph(self._nodes, "bert", ends[:1], ends[1:], self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(helper.make_model(graph, ir_version=9, opset_imports=versions).SerializeToString())

    def _parameters(self, layer: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self._weights(f"{layer}.weight"), self._weights(f"{layer}.bias")

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
