"""A training loop that can be stopped at any moment, and goes on from its last checkpoint."""

import logging
import random
import time
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from tkg.events.neural.network import Network
from tkg.training.neural.loss import Encoded, loss

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CHECKPOINT_FILE = "checkpoint.pt"
CHECKPOINT_SECONDS = 150

_CHARACTERS_A_STEP = 6000
_WARM_UP = 0.06
_EMBEDDING_RATE_FACTOR, _MATRIX_RATE_FACTOR = 2, 1.5
_NARROWEST_MATRIX = 64

log = logging.getLogger(__name__)


def fit(network: Network, epochs: Sequence[Sequence[Encoded]], rate: float, dropout: float, folder: Path) -> None:
    """Train on each epoch's examples. The learning rate rises to `rate`, and then falls to zero."""
    batches = [batch for seed, examples in enumerate(epochs) for batch in _batches(examples, random.Random(seed))]
    network.to(DEVICE).train()
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = dropout
    optimizers = _optimizers(network, rate)
    checkpoint, done = folder / CHECKPOINT_FILE, 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, DEVICE, weights_only=True)
        network.load_state_dict(weights)
        for optimizer, own in zip(optimizers, moments, strict=True):
            optimizer.load_state_dict(own)
    saved, losses = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        progress = (step + 0.5) / len(batches)
        total = loss(network, batches[step])
        total.backward()
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = group["peak"] * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            optimizer.step()
            optimizer.zero_grad()
        losses.append(total.item() / sum(len(one.example) for one in batches[step]))
        if time.monotonic() - saved > CHECKPOINT_SECONDS or step + 1 == len(batches):
            moments = [optimizer.state_dict() for optimizer in optimizers]
            torch.save((network.state_dict(), moments, step + 1), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            log.info("step %d of %d, loss %.3f a character", step + 1, len(batches), sum(losses) / len(losses))
            saved, losses = time.monotonic(), []
    network.eval()


def _optimizers(network: Network, rate: float) -> tuple[torch.optim.Optimizer, ...]:
    """Muon for the hidden layers' matrices, which it trains in fewer steps, and AdamW for all else."""
    tables = [module.weight for module in network.encoder.modules() if isinstance(module, nn.Embedding)]
    layers = [module.weight for module in network.modules() if isinstance(module, nn.Linear)]
    matrices = [weight for weight in layers if min(weight.shape) >= _NARROWEST_MATRIX]
    taken = {*tables, *matrices}
    groups = [
        {"params": [one for one in network.parameters() if one not in taken], "peak": rate},
        {"params": tables, "peak": _EMBEDDING_RATE_FACTOR * rate},
    ]
    return (
        torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True),
        torch.optim.Muon(
            [{"params": matrices, "peak": _MATRIX_RATE_FACTOR * rate}],
            weight_decay=0.05,
            adjust_lr_fn="match_rms_adamw",
        ),
    )


def _batches(examples: Sequence[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Documents with about as many events share a batch, since the heads pad each to the most.

    Those without labelled arguments share batches too, which then skip that head.
    """
    batches: list[list[Encoded]] = []
    filled = _CHARACTERS_A_STEP

    def place(one: Encoded) -> tuple[bool, float]:
        return one.example.marks_arguments, (len(one.example.window.starts) + 3) * chance.uniform(0.7, 1.3)

    for one in sorted(examples, key=place):
        if filled + len(one.example) // 2 >= _CHARACTERS_A_STEP:
            batches.append([])
            filled = 0
        batches[-1].append(one)
        filled += len(one.example)
    chance.shuffle(batches)
    return batches
