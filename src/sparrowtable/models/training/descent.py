"""The training loop, on a GPU if there is one. It can be stopped, and goes on from its checkpoint."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from sparrowtable.models.training.chance import Chance

Batch = dict[str, Tensor]

_WARM_UP_STEPS, _LAST_SHARE = 100, 0.15
_STEPS_A_CHECKPOINT = 500


@dataclass(frozen=True)
class Course:
    checkpoint: Path
    steps: int
    batch: int
    workers: int
    """The processes that draw batches, besides the one that trains."""
    seconds: float
    """The course is hurried, if need be, to end in this time."""


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal before each step. PyTorch's own takes no convolutions, and needs bfloat16."""

    def __init__(self, kernels: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(kernels, {"lr": lr, "weight_decay": weight_decay})

    def step(self) -> None:
        for group in self.param_groups:
            alike = defaultdict(list)
            for kernel in group["params"]:
                alike[kernel.shape].append(kernel)
            for kernels in alike.values():
                slopes = torch.stack([kernel.grad for kernel in kernels])
                momentum = self.state[kernels[0]].setdefault("momentum", torch.zeros_like(slopes))
                direction = slopes.lerp(momentum.lerp_(slopes, 0.06), 0.94).flatten(2)
                direction = direction / (direction.norm(dim=(1, 2), keepdim=True) + 1e-7)
                for _ in range(5):
                    gram = direction @ direction.mT
                    mixing = gram.baddbmm(gram, gram, beta=-4.775, alpha=2.0315)
                    direction = direction.baddbmm(mixing, direction, beta=3.4445)
                for kernel, change in zip(kernels, direction.reshape(slopes.shape), strict=True):
                    kernel.data.mul_(1 - group["lr"] * group["weight_decay"]).sub_(change, alpha=group["lr"])


class _Batches(torch.utils.data.Dataset):
    def __init__(self, draw: Callable[[Chance], Batch]) -> None:
        self._draw = draw

    def __getitem__(self, step: int) -> Batch:
        return self._draw(Chance(step))


def padded(arrays: Sequence[NDArray[Any]]) -> Tensor:
    """Stacked, with zeros after the shorter ones."""
    stack = np.zeros((len(arrays), max(1, *map(len, arrays)), *arrays[0].shape[1:]), np.float32)
    for row, array in zip(stack, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(stack)


def restore(network: nn.Module, checkpoint: Path) -> nn.Module:
    network.load_state_dict(torch.load(checkpoint, "cpu")["network"])
    return network.eval()


def descend(
    network: nn.Module,
    draw: Callable[[Chance], Batch],
    losses_of: Callable[[Batch], dict[str, Tensor]],
    course: Course,
    *,
    adam_rate: float,
    muon_rate: float | None = None,
) -> None:
    """Minimises the sum of the losses. The rate holds for the first third, then falls to nothing."""
    done = torch.load(course.checkpoint, "cpu")["steps"] if course.checkpoint.exists() else 0
    if done:
        restore(network, course.checkpoint)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cudnn.benchmark = torch.backends.cuda.matmul.allow_tf32 = True
    cv2.setNumThreads(0)
    network.train().to(device, memory_format=torch.channels_last)
    optimisers = _optimisers(network, adam_rate, muon_rate)
    groups = [(group, group["lr"]) for optimiser in optimisers for group in optimiser.param_groups]
    steps = range(done + 1, course.steps + 1)
    batches = torch.utils.data.DataLoader(
        _Batches(draw), None, sampler=steps, num_workers=course.workers, pin_memory=device == "cuda"
    )
    history: dict[str, list[Tensor]] = defaultdict(list)
    started = time.monotonic()
    for step, batch in zip(steps, batches, strict=True):
        seconds = time.monotonic() - started
        left = 1 - max((step - done) / len(steps), seconds / course.seconds)
        for group, rate in groups:
            group["lr"] = rate * min(1, (step - done) / _WARM_UP_STEPS, 1.5 * max(0, left) + 0.005)
        # Samples of several sizes have statistics of their own, so it ends on those that it will run with.
        network.train(left > _LAST_SHARE)
        with torch.autocast(
            device, torch.bfloat16, enabled=device == "cuda" or torch.cpu._is_avx512_bf16_supported()
        ):
            losses = losses_of({name: part.to(device, non_blocking=True) for name, part in batch.items()})
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5)
        for optimiser in optimisers:
            optimiser.step()
        for name, loss in losses.items():
            history[name].append(loss.detach())
        if step % _STEPS_A_CHECKPOINT == 0 or left <= 0:
            torch.save(
                {"network": network.state_dict(), "steps": step}, course.checkpoint.with_suffix(".new")
            )
            course.checkpoint.with_suffix(".new").replace(course.checkpoint)
            means = " ".join(f"{name} {torch.stack(past).mean():.4f}" for name, past in history.items())
            click.echo(f"{course.checkpoint.stem} {step}/{course.steps} {seconds:.0f} s: {means}", err=True)
            history.clear()
        if left <= 0:
            return


def _optimisers(network: nn.Module, adam_rate: float, muon_rate: float | None) -> list[torch.optim.Optimizer]:
    """Muon, where it is asked for, takes the hidden layers' kernels."""
    is_kernel = {
        weight: bool(muon_rate) and weight.ndim > 1 and min(weight.shape[:2]) >= 16 and "out" not in name
        for name, weight in network.named_parameters()
    }
    others = [weight for weight, kernel in is_kernel.items() if not kernel]
    adam = torch.optim.AdamW(others, lr=adam_rate, weight_decay=0 if muon_rate else 0.05, fused=True)
    kernels = [weight for weight, kernel in is_kernel.items() if kernel]
    return [adam, Muon(kernels, muon_rate, weight_decay=0.03)] if muon_rate else [adam]
