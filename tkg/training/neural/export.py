"""Saves a network to a model folder, with the ONNX graphs that read documents without PyTorch."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from tkg.errors import ModelError
from tkg.events.models import Model
from tkg.events.neural import format1
from tkg.events.neural.batches import ARGUMENT_OFFSETS
from tkg.events.neural.config import WEIGHTS_FILE, NetworkConfig
from tkg.events.neural.network import WIDTH, Network
from tkg.events.neural.reader import Graph
from tkg.events.neural.runtime import ENCODER_FILE, HEADS_FILE
from tkg.events.neural.vocabulary import VECTOR, Vocabulary

_WORTH_QUANTIZING = 8000
_OPSET = 18
_IR_VERSION = 10
"""The newest that ONNX Runtime 1.20 loads."""


class EncoderGraph(nn.Module):
    """The encoder as a reader calls it, with probabilities in place of logits."""

    outputs = ("states", "tags")

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.encoder = network.encoder

    def forward(self, symbols: Tensor, vectors: Tensor, mask: Tensor) -> tuple[Tensor, ...]:
        states, logits = self.encoder(symbols, vectors, mask)
        return states, logits.softmax(-1)


class HeadsGraph(nn.Module):
    """The heads as a reader calls them."""

    outputs = ("type", "status", "time", "arguments", "order", "same")

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.heads = network.heads

    def forward(
        self, states: Tensor, mentions: Tensor, ties: Tensor, affinities: Tensor, links: Tensor, time_orders: Tensor,
        nearby: Tensor, pairs: Tensor,
    ) -> tuple[Tensor, ...]:  # fmt: skip
        logits = self.heads(states, mentions, ties, affinities, links, time_orders, nearby, pairs)
        return tuple(logits[name].softmax(-1) for name in self.outputs)


def in_torch(graph: nn.Module) -> Graph:
    """Run a module that names its `outputs` as an exported graph is run."""
    device = next(graph.parameters()).device

    @torch.inference_mode()
    def run(**inputs: np.ndarray) -> dict[str, np.ndarray]:
        outputs = graph(**{name: torch.as_tensor(values, device=device) for name, values in inputs.items()})
        return {name: values.cpu().numpy() for name, values in zip(graph.outputs, outputs, strict=True)}

    return run


def load_network(model: Model) -> Network:
    """The trainable network of a student's or a teacher's folder."""
    old = model.format == 1
    network = Network(format1.CONFIG if old else NetworkConfig.load(model.folder), Vocabulary.load(model.folder))
    path = model.folder / WEIGHTS_FILE
    try:
        weights = format1.read_weights(model.folder) if old else load_file(path)
        network.load_state_dict({name: torch.as_tensor(values) for name, values in weights.items()}, strict=not old)
    except (OSError, SafetensorError, RuntimeError) as error:
        raise ModelError(f"{path}: cannot read the weights: {error}") from error
    return network.eval()


def save_network(network: Network, folder: Path) -> None:
    """Half precision is enough to train on from, and halves the file."""
    weights = {name: values.half().cpu() for name, values in network.state_dict().items()}
    (folder / WEIGHTS_FILE).write_bytes(save(weights))
    network.config.save(folder)
    network.vocabulary.save(folder)


def export_network(network: Network, folder: Path) -> None:
    """Write both graphs, with their large matrices and the encoder's tables quantized to 8 bits."""
    encoder, heads = _graphs(network.cpu(), optimize=True)
    quantize(encoder, folder / ENCODER_FILE, ["MatMul", "Gather"])
    quantize(heads, folder / HEADS_FILE, ["MatMul", "Gemm"])


def to_onnx(module: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...], **options: Any) -> onnx.ModelProto:
    with _quiet():
        program = torch.onnx.export(
            module.eval(), (), kwargs=inputs, output_names=outputs, opset_version=_OPSET, verbose=False, **options
        )
    model = program.model_proto
    model.ir_version = _IR_VERSION
    # The exporter notes source lines, with the paths of the machine that it ran on.
    for part in (model.graph, *model.graph.node, *model.graph.input, *model.graph.output, *model.graph.initializer):
        part.ClearField("metadata_props")
    model.graph.ClearField("value_info")
    return model


def quantize(model: onnx.ModelProto, path: Path, operators: list[str]) -> None:
    """Write the graph with the large weights of these operators in 8 bits."""
    large = {weight.name for weight in model.graph.initializer if np.prod(weight.dims) >= _WORTH_QUANTIZING}
    nodes = [node.name for node in model.graph.node if node.op_type in operators and large.intersection(node.input)]
    nodes += [f"{name}_MatMul" for name in nodes]  # The quantizer's name for a Gemm, which it rewrites.
    # On processors without VNNI, products of full 8-bit weights can overflow their 16-bit sums: hence `reduce_range`.
    with _quiet():
        quantize_dynamic(model, path, operators, per_channel=True, reduce_range=True, nodes_to_quantize=nodes)


@contextmanager
def _quiet() -> Iterator[None]:
    """The exporter and the quantizer give much advice that does not concern whoever trains a model."""
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _graphs(network: Network, optimize: bool) -> tuple[onnx.ModelProto, onnx.ModelProto]:
    """Both graphs, for one passage or one window a call."""
    vector_width = network.encoder.vector_projection.in_features
    # A name is a size that varies, and the sample input gives each a value of its own.
    sizes = {"characters": 23, "events": 7, "times": 9, "mentions": 16, "pairs": 11}
    encoder: dict[str, tuple[int | str, ...]] = {
        "symbols": (1, "characters", VECTOR + 1),
        "vectors": (1, "characters", vector_width),
        "mask": (1, "characters"),
    }
    heads: dict[str, tuple[int | str, ...]] = {
        "states": ("characters", WIDTH),
        "mentions": (1, "mentions", 5),
        "ties": (1, "mentions", "mentions"),
        "affinities": (1, "mentions", "mentions", 4),
        "links": (1, "events", "times", 3),
        "time_orders": (1, "times", "times"),
        "nearby": (1, "events", len(ARGUMENT_OFFSETS), 2),
        "pairs": ("pairs", 6),
    }

    def exported(graph: EncoderGraph | HeadsGraph, shapes: dict[str, tuple[int | str, ...]]) -> onnx.ModelProto:
        inputs, dynamic = {}, {}
        for name, shape in shapes.items():
            kind = torch.float32 if name in ("vectors", "mask", "states") else torch.int64
            inputs[name] = torch.zeros([sizes[size] if isinstance(size, str) else size for size in shape], dtype=kind)
            dynamic[name] = {axis: torch.export.Dim.DYNAMIC for axis, size in enumerate(shape) if isinstance(size, str)}
        return to_onnx(graph, inputs, graph.outputs, dynamic_shapes=dynamic, optimize=optimize)

    return exported(EncoderGraph(network), encoder), exported(HeadsGraph(network), heads)


def export_format1_graphs() -> None:
    """Write the graphs that take a format 1 folder's weights as inputs."""
    network = Network(format1.CONFIG, Vocabulary({}, {}, {}))
    weights = network.state_dict()
    format1.GRAPHS.mkdir(exist_ok=True)
    for model, name in zip(_graphs(network, optimize=False), (ENCODER_FILE, HEADS_FILE), strict=True):
        for table in [one for one in model.graph.initializer if one.name in weights]:
            sized_by_vocabulary = table.name.removesuffix(".weight") in (
                "encoder.character",
                "encoder.word",
                "encoder.tag",
            )
            shape = [None, *table.dims[1:]] if sized_by_vocabulary else table.dims
            model.graph.input.append(onnx.helper.make_tensor_value_info(table.name, table.data_type, shape))
            model.graph.initializer.remove(table)
        onnx.save(model, format1.GRAPHS / name)


if __name__ == "__main__":
    export_format1_graphs()
