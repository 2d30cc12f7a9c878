"""Trains the finder from nothing, on rendered scenes and photos, and then a copy of it on dice alone."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import get_args

import numpy as np
import torch
from torch import Tensor, nn

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.descent import Batch, Course, descend, padded
from sparrowtable.models.training.finder_samples import Window, window_on
from sparrowtable.models.training.finder_slips import Slips
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import FinderNetwork
from sparrowtable.models.training.shelf import Opened, Shelf
from sparrowtable.models.training.slimming import train_slim
from sparrowtable.models.training.sources import dice_photos
from sparrowtable.models.training.workshop import Subject, Workshop
from sparrowtable.vision.finder_maps import STRIDE, USUAL_RADIUS, Kind, encode
from sparrowtable.vision.outline import Outline

_PHOTO_SHARES = {"cmd-hk": 4, "cmd-hk-play": 8, "jp-parlour": 11, "marcoliu-home": 9}
_SHARES = {"games": 36, "tables": 24, "desks": 4, "throws": 1, "dice": 3, **_PHOTO_SHARES}
_SHARES_BESIDE_DRILLS = {"games": 14, "tables": 14, "desks": 3, "throws": 0.5, "dice": 1.5, **_PHOTO_SHARES}
_DICE_SHARES = {
    "throws": 42,
    "hubs": 16,
    "dice": 27,
    "tables": 6,
    "desks": 3,
    "marcoliu-home": 4,
    "cmd-hk": 2,
}
_CODE_WEIGHTS = (1.5, 1.5, 2, 2, 2, 0.4, 0.4)
_PEAK_WIDTH, _CORE = 0.36, 0.3
_FOR_ITS_HEAT = 300
_DRILL_SHARE, _GENTLY = 3 / 8, 1 / 6

_Windows = Callable[[Chance], list[Window]]


def train_finder(workshop: Workshop, course: Course) -> None:
    _train(FinderNetwork(), _windows(workshop, _SHARES, list(Kind), course.batch), course)


def train_slim_finder(workshop: Workshop, whole: nn.Module, course: Course) -> None:
    windows = _windows(workshop, _SHARES, list(Kind), course.batch)

    def draw(chance: Chance) -> Batch:
        batch = _as_batch(windows(chance))
        return batch | {"pictures": relit(batch["pictures"])}

    def losses(maps: Tensor, wanted: Tensor, batch: Batch) -> dict[str, Tensor]:
        (scores, code), (its_scores, its_code) = (m.tensor_split([len(Kind)], dim=1) for m in (maps, wanted))
        heat = its_scores.sigmoid()
        weight = heat.amax(dim=1, keepdim=True).square()
        return _losses(maps, batch) | {
            "its heat": _FOR_ITS_HEAT * nn.functional.binary_cross_entropy_with_logits(scores, heat),
            "its code": ((code - its_code).abs() * weight).sum() / weight.sum(),
        }

    train_slim(whole, draw, losses, course)


def train_close_finder(
    network: nn.Module, workshop: Workshop, slips: Sequence[Slips], course: Course
) -> None:
    drills = round(_DRILL_SHARE * course.batch)
    usual = _windows(workshop, _SHARES_BESIDE_DRILLS, list(Kind), course.batch - drills)

    def windows(chance: Chance) -> list[Window]:
        drawn = chance.choices(slips, k=drills if slips else 0)
        return usual(chance) + [
            window_on(Opened.of(s.scene), chance, around=chance.choice(s.places)) for s in drawn
        ]

    _train(network, windows, course, pace=_GENTLY)


def train_dice_finder(workshop: Workshop, finder: nn.Module, course: Course) -> None:
    _train(finder, _windows(workshop, _DICE_SHARES, [Kind.DIE], course.batch), course)


def _train(network: nn.Module, windows: _Windows, course: Course, pace: float = 1) -> None:
    def losses(batch: Batch) -> dict[str, Tensor]:
        maps = network(relit(batch["pictures"])).float()
        with torch.autocast(maps.device.type, enabled=False):
            return _losses(maps, batch)

    descend(
        network,
        lambda chance: _as_batch(windows(chance)),
        losses,
        course,
        muon_rate=0.012 * pace,
        adam_rate=0.003 * pace,
    )


def _windows(
    workshop: Workshop, shares: Mapping[str, float], kinds: Collection[Kind], count: int
) -> _Windows:
    scenes = workshop.photos() | {"dice": dice_photos(workshop.data)}
    scenes |= {subject: workshop.rendered(subject) for subject in get_args(Subject) if subject in shares}
    shelves, weights = zip(
        *((Shelf(scenes[n]), share) for n, share in shares.items() if scenes[n]), strict=True
    )

    def draw(chance: Chance) -> list[Window]:
        chosen = chance.choices(shelves, weights, k=count)
        return [window_on(shelf.draw(chance), chance, kinds) for shelf in chosen]

    return draw


def _as_batch(windows: Sequence[Window]) -> Batch:
    codes = [np.array([encode(Outline(*row)) for row in w.outlines.tolist()]).reshape(-1, 7) for w in windows]
    return {
        "pictures": torch.from_numpy(np.stack([window.picture for window in windows])),
        "outlines": padded([window.outlines.view(float) for window in windows]),
        "codes": padded(codes),
        "kinds": padded([window.kinds for window in windows]).long(),
        "there": padded([np.ones(len(window.kinds)) for window in windows]) > 0,
        "clear": padded([window.clear for window in windows]) > 0,
        "known": torch.from_numpy(np.stack([window.known for window in windows])),
        "exact": torch.tensor([window.exact for window in windows]),
    }


def _losses(maps: Tensor, batch: Batch) -> dict[str, Tensor]:
    """Each cell answers for the clear thing whose peak is highest there."""
    rows, columns = (torch.arange(side, device=maps.device) for side in maps.shape[2:])
    ys, xs = ((grid.flatten() + 0.5) * STRIDE for grid in torch.meshgrid(rows, columns, indexing="ij"))
    x, y, across_x, across_y, down_x, down_y = batch["outlines"][..., None].unbind(2)
    area = across_x * down_y - across_y * down_x + 1e-6
    along = ((x - xs) * down_y - (y - ys) * down_x) / area
    aside = ((y - ys) * across_x - (x - xs) * across_y) / area
    distance, clear = torch.maximum(along.abs(), aside.abs()), batch["clear"][..., None]
    nearness = -(along.square() + aside.square()) / (2 * _PEAK_WIDTH**2)
    peaks = (nearness - nearness.amax(2, keepdim=True)).clamp(min=-20).exp() * clear
    peak, owner = peaks.max(dim=1)
    kind = batch["kinds"].gather(1, owner)
    heat = peak[..., None] * nn.functional.one_hot(kind, len(Kind))
    is_unknown = ((distance < 0.8) & batch["there"][..., None] & ~clear).any(1) & (peak < _CORE)
    trust = torch.maximum(batch["known"][:, None], ((distance < 1.15) & clear).any(1)[..., None])
    scores, code = maps.flatten(2).transpose(1, 2).tensor_split([len(Kind)], dim=2)
    surprise = nn.functional.binary_cross_entropy_with_logits(scores, heat, reduction="none")
    heat_error = surprise * (scores.sigmoid() - heat).square() * trust * ~is_unknown[..., None]

    window, cell = (peak > _CORE).nonzero().T
    thing = owner[window, cell]
    weight = peak[window, cell] / (peaks * (peaks > _CORE)).sum(2)[window, thing]
    outline, wanted, code = (
        batch["outlines"][window, thing],
        batch["codes"][window, thing],
        code[window, cell],
    )
    offset = outline[:, :2] - torch.stack([xs[cell], ys[cell]], dim=1)
    wanted = torch.cat([offset / (USUAL_RADIUS * wanted[:, 2:3].exp()), wanted[:, 2:]], dim=1)
    # A photo's upright box gives a face's centre and extent, but not its corners.
    known_numbers = torch.where(kind[window, cell] == Kind.DIE, 3, 2 + 5 * batch["exact"][window])
    is_known = torch.arange(len(_CODE_WEIGHTS), device=maps.device) < known_numbers[:, None]
    code_error = ((code - wanted).abs() * is_known * code.new_tensor(_CODE_WEIGHTS)).sum(1)
    things = weight.sum().clamp(min=1)
    return {
        "heat": 2 * heat_error.sum() / things,
        "code": (code_error * weight).sum() / things,
        "box": 0.5 * (_box_error(code, outline) * weight * (known_numbers == 2)).sum() / things,
    }


def _box_error(code: Tensor, box: Tensor) -> Tensor:
    """How far the found outlines are from just fitting the boxes that people drew round them."""
    _, _, growth, stretch_x, stretch_y, angle_x, angle_y = code.T
    angle = torch.atan2(angle_y, angle_x).detach() / 4
    cos, sin = angle.cos(), angle.sin()
    skew_x, skew_y = stretch_x * cos + stretch_y * sin, stretch_y * cos - stretch_x * sin
    x, y = torch.stack([cos + skew_x, skew_y - sin]), torch.stack([sin + skew_y, cos - skew_x])
    _, _, across_x, across_y, down_x, down_y = box.T
    reaches = ((x * down_y - y * down_x).abs().sum(0), (y * across_x - x * across_y).abs().sum(0))
    shares = torch.stack(reaches) * USUAL_RADIUS / (across_x * down_y - across_y * down_x).abs()
    return (shares.log() + growth).abs().sum(0)
