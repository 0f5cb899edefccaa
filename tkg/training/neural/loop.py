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

_CHARACTERS_A_STEP = 3000
_WARM_UP = 0.06
_EMBEDDING_RATE_FACTOR = 2

log = logging.getLogger(__name__)


def fit(network: Network, epochs: Sequence[Sequence[Encoded]], rate: float, dropout: float, folder: Path) -> None:
    """Train with AdamW on each epoch's examples. The learning rate rises to `rate`, and then falls to zero."""
    batches = [batch for seed, examples in enumerate(epochs) for batch in _batches(examples, random.Random(seed))]
    network.to(DEVICE).train()
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = dropout
    tables = {module.weight for module in network.encoder.modules() if isinstance(module, nn.Embedding)}
    groups = [
        {"params": [one for one in network.parameters() if (one in tables) == is_table], "peak": peak}
        for is_table, peak in ((False, rate), (True, _EMBEDDING_RATE_FACTOR * rate))
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    checkpoint, done = folder / CHECKPOINT_FILE, 0
    if checkpoint.exists():
        weights, moments, done = torch.load(checkpoint, DEVICE, weights_only=True)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    saved, losses = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        progress = (step + 0.5) / len(batches)
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        total = loss(network, batches[step])
        total.backward()
        optimizer.step()
        optimizer.zero_grad()
        losses.append(total.item() / sum(len(one.example) for one in batches[step]))
        if time.monotonic() - saved > CHECKPOINT_SECONDS or step + 1 == len(batches):
            torch.save((network.state_dict(), optimizer.state_dict(), step + 1), checkpoint.with_suffix(".partial"))
            checkpoint.with_suffix(".partial").replace(checkpoint)
            log.info("step %d of %d, loss %.3f a character", step + 1, len(batches), sum(losses) / len(losses))
            saved, losses = time.monotonic(), []
    network.eval()


def _batches(examples: Sequence[Encoded], chance: random.Random) -> list[list[Encoded]]:
    """Documents with about as many events share a batch, since the heads pad each to the most."""
    batches: list[list[Encoded]] = []
    filled = _CHARACTERS_A_STEP
    for one in sorted(examples, key=lambda one: (len(one.example.window.starts) + 3) * chance.uniform(0.7, 1.3)):
        if filled + len(one.example) // 2 >= _CHARACTERS_A_STEP:
            batches.append([])
            filled = 0
        batches[-1].append(one)
        filled += len(one.example)
    chance.shuffle(batches)
    return batches
