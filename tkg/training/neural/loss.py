"""The loss of the network on a batch of examples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from tkg.events.neural.batches import collate
from tkg.events.neural.network import Network
from tkg.events.neural.vocabulary import CHARACTER, UNKNOWN, WORD
from tkg.training.neural.examples import Example

WEIGHTS = {
    "tags": 1.0, "type": 0.5, "status": 1.0, "time": 1.0, "extent": 0.4, "arguments": 0.3, "order": 5.0, "same": 6.0,
}  # fmt: skip
_IMITATION_WEIGHT = 0.3
_PASSAGES_AT_ONCE = 5
_HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""On such a CPU the encoder's matrix products run four times as fast in half precision."""
_LENGTH_STEP = 32
"""Passages are padded to a multiple of this, since those products are compiled anew for each shape."""


@dataclass(frozen=True, slots=True)
class Encoded:
    """An example with its symbols, which are worked out once and read in every epoch."""

    example: Example
    symbols: np.ndarray
    word_dropout: float
    """The share of characters whose word is hidden, so that the network copes with words that it has not met."""


def loss(network: Network, batch: Sequence[Encoded]) -> Tensor:
    """The weighted sum of every output's cross-entropy, and of the distance from the teacher's states."""
    states, tags = _encode(network, batch)
    examples = [one.example for one in batch]

    def tensor(values: np.ndarray) -> Tensor:
        return torch.as_tensor(values, device=states.device)

    def cross_entropy(name: str, logits: Tensor, targets: np.ndarray) -> Tensor:
        return -WEIGHTS[name] * (tensor(targets).float() * logits.log_softmax(-1)).sum()

    total = cross_entropy("tags", tags, np.concatenate([example.targets["tags"] for example in examples]))
    own_states = states.split([len(example) for example in examples])
    for own, example in zip(own_states, examples, strict=True):
        if example.teacher_states is not None:
            total = total + _IMITATION_WEIGHT * (own - tensor(example.teacher_states)).square().mean(-1).sum()

    eventful = [at for at, example in enumerate(examples) if len(example.window.starts)]
    if not eventful:
        return total
    examples = [examples[at] for at in eventful]
    characters, inputs = collate([example.window for example in examples])
    states = torch.cat([own_states[at] for at in eventful]).index_select(0, tensor(characters))
    tensors: dict[str, Tensor | None] = {name: tensor(values) for name, values in inputs.items()}
    if not any(example.marks_arguments for example in examples):
        tensors["nearby"] = None
    for name, logits in network.heads(states, **tensors).items():
        if name in ("order", "same"):
            # Pairs grow with the square of the events; unscaled, a long document would drown all else.
            shares = [one.targets[name].astype(np.float32) / (len(one.window.starts) + 5) for one in examples]
            total = total + cross_entropy(name, logits[:-1], np.concatenate(shares))
        else:
            targets = [one.targets.get(name, np.zeros((0, 0), np.float16)) for one in examples]
            total = total + cross_entropy(name, logits, _padded(targets, logits.shape))
    return total


def _encode(network: Network, batch: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
    """The states and tag logits of the documents' characters, end to end. Passages of like length share a call."""
    device = network.encoder.triggers.weight.device
    passages = []
    for one in batch:
        symbols, vectors = one.symbols.astype(np.int64), network.vocabulary.vectors_of(one.symbols)
        chance = torch.rand(len(symbols)).numpy()
        symbols[chance < one.word_dropout, WORD] = UNKNOWN
        symbols[chance < one.word_dropout / 3, CHARACTER] = UNKNOWN
        if one.example.pretrained is not None:
            vectors = np.hstack([vectors, one.example.pretrained])
        spans = one.example.window.document.passages(network.config.passage)
        passages += [(symbols[start:end], vectors[start:end], np.ones(end - start, np.float32)) for start, end in spans]
    order = sorted(range(len(passages)), key=lambda at: len(passages[at][0]))
    size = _PASSAGES_AT_ONCE if device.type == "cpu" else len(order)
    outputs, rows, used = [], {}, 0
    for group in (order[at : at + size] for at in range(0, len(order), size)):
        length = -(-len(passages[group[-1]][0]) // _LENGTH_STEP) * _LENGTH_STEP
        columns = zip(*(passages[at] for at in group), strict=True)
        inputs = [_padded(arrays, (len(group), length, *arrays[0].shape[1:])) for arrays in columns]
        with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
            encoded = network.encoder(*(torch.as_tensor(x, device=device) for x in inputs))
        outputs.append(torch.cat([part.float() for part in encoded], -1).flatten(0, 1))
        for at in group:
            rows[at] = used + np.arange(len(passages[at][0]))
            used += length
    index = torch.as_tensor(np.concatenate([rows[at] for at in range(len(passages))]), device=device)
    joined = torch.cat(outputs).index_select(0, index)
    return joined[:, :-3], joined[:, -3:]


def _padded(arrays: Sequence[np.ndarray], shape: Sequence[int]) -> np.ndarray:
    stacked = np.zeros(shape, arrays[0].dtype)
    for row, array in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return stacked
