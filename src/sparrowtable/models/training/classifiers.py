"""Trains the networks that name tiles and count pips, from ImageNet weights."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, kl_div, mse_loss

from sparrowtable.models import DIE_CLASSES, TILE_CLASSES
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.crop_samples import (
    CropSample,
    TileCrops,
    as_the_finder_sees,
    clutter_crops,
    die_crops,
    false_dice,
    loose_crop,
    open_finder,
    printed_crop,
)
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import ClassifierNetwork
from sparrowtable.models.training.shelf import Shelf
from sparrowtable.models.training.slimming import train_slim
from sparrowtable.models.training.sources import Scene, dice_photos, loose_crops
from sparrowtable.models.training.workshop import Workshop, on_every_core
from sparrowtable.vision.classifier import GLANCE_SIDE

_SMOOTHING, _FOR_ITS_NAMES, _FOR_ITS_FEATURES = 0.03, 2, 8
_MINED_SCENES, _THROWS_TO_EACH_MINED = 500, 2
_SHARES = {
    "games": 26,
    "tables": 28,
    "cmd-hk": 5,
    "cmd-hk-play": 9,
    "jp-parlour": 14,
    "marcoliu-home": 9,
    "dice": 1,
    "desks": 3,
}

_Samples = Callable[[Chance], Iterable[CropSample]]


def train_tiles(workshop: Workshop, finder: Path, course: Course) -> None:
    _train(TILE_CLASSES, _tile_crops(workshop, finder, course), course)


def train_glance(workshop: Workshop, finder: Path, whole: nn.Module, course: Course) -> None:
    """The whole network sees each crop larger and from any side, so it teaches what a closer look finds."""
    samples = _tile_crops(workshop, finder, course)

    def draw(chance: Chance) -> Batch:
        batch = _batch(TILE_CLASSES, samples(chance), course.batch)
        crops = relit(batch.pop("crops"))
        _blend_some(crops, batch["is_right"])
        return batch | {
            "pictures": interpolate(crops, GLANCE_SIDE, mode="bilinear"),
            "for the whole": crops.rot90(chance.randrange(4), (2, 3)),
        }

    def losses(outputs: Tensor, wanted: Tensor, batch: Batch) -> dict[str, Tensor]:
        (scores, features), (its_scores, its_features) = (
            each.tensor_split([len(TILE_CLASSES)], dim=1) for each in (outputs, wanted)
        )
        beliefs = scores.log_softmax(dim=1)
        return _naming_losses(scores, batch["is_right"]) | {
            "its names": _FOR_ITS_NAMES * kl_div(beliefs, its_scores.softmax(dim=1), reduction="batchmean"),
            "its features": _FOR_ITS_FEATURES * mse_loss(features, its_features),
        }

    train_slim(whole, draw, losses, course)


def _blend_some(crops: Tensor, is_right: Tensor) -> None:
    """Two networks agree on the faces that both know. Blends show where else they differ."""
    some, others = torch.randperm(len(crops))[: len(crops) // 5 * 2].view(2, -1)
    crops[some] = crops[some].lerp(crops[others], torch.rand(len(some), 1, 1, 1) / 2)
    is_right[some] |= is_right[others]


def _tile_crops(workshop: Workshop, finder: Path, course: Course) -> _Samples:
    sources = workshop.photos() | {"dice": dice_photos(workshop.data)}
    sources |= {subject: workshop.rendered(subject) for subject in ("games", "tables", "desks")}
    seen = workshop.kept("seen", lambda: _seen_by(finder, sources))
    pools = [TileCrops(seen[name] + sources[name][_MINED_SCENES:]) for name in _SHARES]
    desks, designs = Shelf(sources["desks"]), workshop.designs()
    loose = loose_crops(workshop.data, without=seen)

    def draw(chance: Chance) -> Iterable[CropSample]:
        yield from (loose_crop(*crop, chance) for crop in chance.choices(loose, k=course.batch // 8))
        yield from (printed_crop(designs, chance) for _ in range(course.batch * 4 // 9))
        yield from clutter_crops(desks.draw(chance).picture, course.batch // 100, chance)
        while True:
            yield from chance.choices(pools, list(_SHARES.values()))[0].draw(8, chance)

    return draw


def train_dice(workshop: Workshop, finder: Path, course: Course) -> None:
    photos, throws = dice_photos(workshop.data), workshop.rendered("throws") + workshop.rendered("hubs")
    mined = on_every_core(
        lambda s: false_dice(s, open_finder(finder)), [*photos, *throws[::_THROWS_TO_EACH_MINED]]
    )
    misleading = [scene for scene in mined if scene.labels]
    shelves = {
        Shelf(workshop.rendered("tables")): 4,
        Shelf(misleading): 20 * bool(misleading),
        Shelf(throws): 42,
        Shelf(photos, [len(photo.labels) ** 0.75 for photo in photos]): 34,
    }

    def draw(chance: Chance) -> Iterable[CropSample]:
        while True:
            opened = chance.choices(list(shelves), list(shelves.values()))[0].draw(chance)
            yield from die_crops(opened, min(4, len(opened.scene.labels)), chance)

    _train(DIE_CLASSES, draw, course)


def _seen_by(finder: Path, sources: dict[str, list[Scene]]) -> dict[str, list[Scene]]:
    return {
        name: on_every_core(
            lambda scene: as_the_finder_sees(scene, open_finder(finder)), scenes[:_MINED_SCENES]
        )
        for name, scenes in sources.items()
    }


def _train(classes: Sequence[str], samples: _Samples, course: Course) -> None:
    network = ClassifierNetwork(len(classes))
    if not course.checkpoint.exists():
        network.start_from_imagenet()

    def draw(chance: Chance) -> Batch:
        return _batch(classes, samples(chance), course.batch)

    def losses(batch: Batch) -> dict[str, Tensor]:
        scores = network(relit(batch["crops"]))[:, : len(classes)].float()
        return _naming_losses(scores, batch["is_right"])

    descend(network, draw, losses, course, adam_rate=0.002)


def _batch(classes: Sequence[str], samples: Iterable[CropSample], count: int) -> Batch:
    drawn = list(islice(samples, count))
    answers = (sample.name.split("|") for sample in drawn)
    return {
        "crops": torch.from_numpy(np.stack([sample.crop for sample in drawn])),
        "is_right": torch.tensor([[name in right for name in classes] for right in answers]),
    }


def _naming_losses(scores: Tensor, is_right: Tensor) -> dict[str, Tensor]:
    beliefs = scores.log_softmax(dim=1)
    right = beliefs.masked_fill(~is_right, -torch.inf).logsumexp(dim=1)
    return {"names": -right.mean(), "smoothing": -_SMOOTHING * beliefs.mean()}
