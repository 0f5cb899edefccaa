"""Writes the student's blocks as an ONNX graph, by running their one definition on names in place of arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from tkg.events.neural.compiled import BLOCKS_FILE, INPUTS
from tkg.events.neural.heads import WIDTH
from tkg.events.neural.layers import HEAD_WIDTH, NORM_EPSILON, Array, Layers
from tkg.events.neural.student import HEADS, blocks

# On processors without VNNI, products of full 8-bit weights can overflow their 16-bit sums.
_LARGEST_WEIGHT = 63
_CONTRIB = "com.microsoft"


@dataclass(frozen=True, slots=True)
class _Value:
    """A result that the graph will compute. Only its last size is known."""

    graph: "_Graph"
    name: str
    shape: tuple[int, ...]

    def __len__(self) -> int:
        return self.shape[0]

    def __add__(self, other: "_Value") -> "_Value":
        return self.graph.node("Add", self, other)

    def __mul__(self, other: "_Value") -> "_Value":
        return self.graph.node("Mul", self, other)


class _Graph(Layers):
    def __init__(self, weights: dict[str, Array]) -> None:
        super().__init__(weights)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def node(self, operator: str, first: _Value, *others: Any, width: int = 0, **attributes: Any) -> _Value:
        inputs = [first.name, *map(self._name, others)]
        result = _Value(self, f"v{len(self.nodes)}", (0, width or first.shape[-1]))
        self.nodes.append(helper.make_node(operator, inputs, [result.name], **attributes))
        return result

    def _name(self, operand: Any) -> str:
        if isinstance(operand, _Value):
            return operand.name
        self.constants.append(numpy_helper.from_array(np.asarray(operand), f"c{len(self.constants)}"))
        return self.constants[-1].name

    def relu(self, x: Array) -> Array:
        return self.node("Relu", x)

    def affine(self, x: Array, matrix: Array, bias: Array) -> Array:
        scales = np.abs(matrix).max(axis=1).clip(min=1e-12) / _LARGEST_WEIGHT
        weights, zeros = (matrix.T / scales).round().astype(np.int8), np.zeros(len(bias), np.int8)
        return self.node("DynamicQuantizeMatMul", x, weights, scales, zeros, bias, width=len(bias), domain=_CONTRIB)

    def standardize(self, x: Array, gain: Array, bias: Array) -> Array:
        return self.node("LayerNormalization", x, gain, bias, epsilon=NORM_EPSILON)

    def neighbours(self, x: Array, step: int) -> Array:
        # Zeros past the ends are the same as a ring, since a passage ends in a gap of zeros.
        before, after = (self.node("Pad", x, [shift, 0, -shift, 0]) for shift in (step, -step))
        return self.node("Concat", before, x, after, width=3 * x.shape[-1], axis=1)

    def mix(self, projected: Array, biases: Sequence[Array]) -> Array:
        (bias,) = biases
        heads, rows = len(bias), self.node("Reshape", projected, [0, -1, HEAD_WIDTH])
        queries, keys, values = (
            self.node("Transpose", self.node("Slice", rows, [at * heads], [(at + 1) * heads], [1]), perm=order)
            for at, order in enumerate([(1, 0, 2), (1, 2, 0), (1, 0, 2)])
        )
        scores = self.node("MatMul", self.node("Mul", queries, np.float32(HEAD_WIDTH**-0.5)), keys) + bias
        mixed = self.node("Transpose", self.node("MatMul", self.node("Softmax", scores), values), perm=(1, 0, 2))
        return self.node("Reshape", mixed, [0, -1], width=heads * HEAD_WIDTH)


def export_blocks(folder: Path) -> None:
    graph = _Graph(Layers.load(folder).weights)
    shapes = dict(zip(INPUTS, [(0, WIDTH), (0, 1), (HEADS, 0, 0)], strict=True))
    embedded, inside, bias = (_Value(graph, name, shape) for name, shape in shapes.items())
    states = blocks(graph, embedded, inside, [bias])
    *inputs, output = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, [size or "rows" for size in shape])
        for name, shape in (shapes | {states.name: states.shape}).items()
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "blocks", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=8,
    )
    (folder / BLOCKS_FILE).write_bytes(model.SerializeToString())
