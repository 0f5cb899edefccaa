"""A training loop that can be stopped at any moment and goes on from its last checkpoint."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from safetensors.torch import load_file, save_file

Item = TypeVar("Item")

CHECKPOINT_FILE = "checkpoint.safetensors"
CHECKPOINT_SECONDS = 150
_WARM_UP = 0.06

log = logging.getLogger(__name__)


def fit(
    weights: dict[str, torch.Tensor],
    rate: Callable[[str], float],
    items: Sequence[Item],
    batch_size: int,
    cost: Callable[[Sequence[Item]], torch.Tensor],
    folder: Path,
) -> None:
    """Take one AdamW step for each batch. `rate` gives the peak learning rate for a weight's name."""
    batches = [items[at : at + batch_size] for at in range(0, len(items), batch_size)]
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint = folder / CHECKPOINT_FILE
    # Weights in bfloat16 are too coarse to take small steps, so the steps are taken on exact copies.
    exact = {name: weight.detach().float() for name, weight in weights.items()}
    peaks = sorted({rate(name) for name in exact})
    groups = [{"params": [exact[name] for name in exact if rate(name) == peak]} for peak in peaks]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    done = _restore(checkpoint, exact, optimizer) if checkpoint.exists() else 0
    saved, costs = time.monotonic(), []
    _publish(exact, weights)
    for step in range(done, len(batches)):
        torch.manual_seed(step)
        loss = cost(batches[step])
        loss.backward()
        costs.append(loss.item() / len(batches[step]))
        for name, weight in weights.items():
            exact[name].grad, weight.grad = None if weight.grad is None else weight.grad.float(), None
        progress = (step + 0.5) / len(batches)
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
        optimizer.step()
        _publish(exact, weights)
        if time.monotonic() - saved > CHECKPOINT_SECONDS or step + 1 == len(batches):
            _save(checkpoint, exact, optimizer, step + 1)
            log.info("step %d of %d, cost %.1f a document", step + 1, len(batches), sum(costs) / len(costs))
            saved, costs = time.monotonic(), []


@torch.no_grad()
def _publish(exact: dict[str, torch.Tensor], weights: dict[str, torch.Tensor]) -> None:
    for name, weight in weights.items():
        if weight.dtype != torch.float32:
            weight.copy_(exact[name])


def _save(path: Path, exact: dict[str, torch.Tensor], optimizer: torch.optim.AdamW, done: int) -> None:
    moments = {f"{name}/{key}": value for name in exact for key, value in optimizer.state[exact[name]].items()}
    partial = path.with_suffix(".partial")
    save_file(exact | moments | {"done": torch.tensor(done)}, partial)
    partial.replace(path)


def _restore(path: Path, exact: dict[str, torch.Tensor], optimizer: torch.optim.AdamW) -> int:
    saved = load_file(path)
    done = int(saved.pop("done"))
    for key, value in saved.items():
        name, _, moment = key.partition("/")
        if moment:
            optimizer.state[exact[name]][moment] = value.to(exact[name].device, copy=True)
        else:
            exact[name].copy_(value)
    return done
