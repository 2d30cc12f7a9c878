"""What rooms and cameras do to a picture: dim and coloured light, shadows, glare, blur and noise."""

import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

_WARMTH = (1.0, 0.1, -1.3)


def relit(pictures: Tensor, *, negatives: float = 0.03) -> Tensor:
    """Takes a batch of RGB bytes, and gives it channels first, as the networks take it.

    A share of `negatives` have dark and light exchanged and their hues kept, as black tiles do.
    """
    light = pictures.permute(0, 3, 1, 2).contiguous().float().div_(255)
    effects: list[tuple[float, Callable[[Tensor], Tensor]]] = [
        (negatives, lambda x: x + (1 - x.amax(1, keepdim=True) - x.amin(1, keepdim=True))),
        (0.07, lambda x: x.lerp(_blurred(_blurred(x, 2), 2), _between(x, 0, 1))),
        (0.07, lambda x: x.lerp(_blurred(_blurred(x, 3), 3), _between(x, 0, 1))),
        (0.45, lambda x: x.lerp(_blurred(_blurred(x, 2), 3), _between(x, -1.2, 1))),
        (0.6, lambda x: x.mean(1, keepdim=True).lerp(x, _spread(x, 0.5, 1.5))),
        (
            0.5,
            lambda x: (
                x * (1 - _between(x, 0.1, 0.55) * (_clouds(x, 2) * _spread(x, 0.4, 8) + 0.3).clamp(0, 1))
            ),
        ),
        (0.2, lambda x: x + (1 - x) * (_clouds(x, 3) * _between(x, 0.1, 0.3)).clamp(0, 0.55)),
        (0.3, lambda x: x * (_between(x, -0.1, 0.28) * x.new_tensor(_WARMTH)[:, None, None]).exp()),
        (
            1,
            lambda x: (
                x
                * (
                    (torch.randn_like(x[:, :, :1, :1]) * _spread(x, 0.015, 0.12)).exp()
                    * _spread(x, 0.7, 1.35)
                )
            ),
        ),
        (
            0.7,
            lambda x: (x + _between(x, -0.06, 0.1)).clamp_(1e-3, 1).log_().mul_(_spread(x, 0.75, 1.4)).exp_(),
        ),
        (0.4, lambda x: x + torch.randn_like(x[:, :1]) * _between(x, 0, 0.04)),
        (0.15, lambda x: x * _spread(x, 0.3, 0.7)),
    ]
    for odds, effect in effects:
        chosen = (torch.rand(len(light)) < odds).nonzero()[:, 0].to(light.device, non_blocking=True)
        if len(chosen):
            light.index_copy_(0, chosen, effect(light.index_select(0, chosen)))
    return light.clamp_(0, 1).mul_(255).contiguous(memory_format=torch.channels_last)


def _between(light: Tensor, low: float, high: float) -> Tensor:
    return light.new_empty(len(light), 1, 1, 1).uniform_(low, high)


def _spread(light: Tensor, low: float, high: float) -> Tensor:
    return _between(light, math.log(low), math.log(high)).exp()


def _clouds(light: Tensor, blotches: int) -> Tensor:
    noise = light.new_empty(len(light), 1, blotches, blotches).normal_()
    return nn.functional.interpolate(noise, light.shape[2:], mode="bilinear", align_corners=True)


def _blurred(light: Tensor, axis: int) -> Tensor:
    return (light + light.roll(1, axis)).add_(light.roll(-1, axis)).div_(3)
