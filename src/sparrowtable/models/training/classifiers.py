"""Trains the networks that name tiles and count pips, from ImageNet weights."""

import functools
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import interpolate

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
    printed_crop,
)
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import ClassifierNetwork
from sparrowtable.models.training.shelf import Shelf
from sparrowtable.models.training.sources import Scene, dice_photos, read_picture, source_folders
from sparrowtable.models.training.workshop import Workshop, on_every_core
from sparrowtable.vision.classifier import GLANCE_SIDE
from sparrowtable.vision.finder import Finder
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import CROP_SIDE

_SMOOTHING = 0.03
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


def train_tiles(workshop: Workshop, finder: Path, course: Course) -> None:
    sources = workshop.photos() | {"dice": dice_photos(workshop.data)}
    sources |= {subject: workshop.rendered(subject) for subject in ("games", "tables", "desks")}
    seen = workshop.kept("seen", lambda: _seen_by(finder, sources))
    pools = [TileCrops(seen[name] + sources[name][_MINED_SCENES:]) for name in _SHARES]
    desks, designs = Shelf(sources["desks"]), workshop.designs()
    folders = [folder for folder in source_folders(workshop.data / "crops") if folder.name not in seen]
    loose = [(read_picture(path), path.parent.name) for f in folders for path in sorted(f.glob("*/*.jpg"))]

    def draw(chance: Chance) -> Iterable[CropSample]:
        yield from (loose_crop(*crop, chance) for crop in chance.choices(loose, k=course.batch // 7))
        yield from (printed_crop(designs, chance) for _ in range(course.batch // 4))
        yield from clutter_crops(desks.draw(chance).picture, course.batch // 100, chance)
        while True:
            yield from chance.choices(pools, list(_SHARES.values()))[0].draw(8, chance)

    _train(TILE_CLASSES, draw, course, sides=(GLANCE_SIDE, GLANCE_SIDE, CROP_SIDE))


def train_dice(workshop: Workshop, finder: Path, course: Course) -> None:
    photos, throws = dice_photos(workshop.data), workshop.rendered("throws") + workshop.rendered("hubs")
    mined = on_every_core(
        lambda s: false_dice(s, _finder(finder)), [*photos, *throws[::_THROWS_TO_EACH_MINED]]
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

    _train(DIE_CLASSES, draw, course, sides=(CROP_SIDE,))


@functools.cache
def _finder(path: Path) -> Finder:
    return Finder(PictureNetwork(path))


def _seen_by(finder: Path, sources: dict[str, list[Scene]]) -> dict[str, list[Scene]]:
    return {
        name: on_every_core(lambda scene: as_the_finder_sees(scene, _finder(finder)), scenes[:_MINED_SCENES])
        for name, scenes in sources.items()
    }


def _train(
    classes: Sequence[str],
    samples: Callable[[Chance], Iterable[CropSample]],
    course: Course,
    sides: Sequence[int],
) -> None:
    """An equal share of every batch is shown at each of the `sides`."""
    network = ClassifierNetwork(len(classes))
    if not course.checkpoint.exists():
        network.start_from_imagenet()

    @functools.cache
    def answers(name: str) -> Tensor:
        return torch.tensor([each in name.split("|") for each in classes])

    def draw(chance: Chance) -> Batch:
        drawn = list(islice(samples(chance), course.batch))
        return {
            "crops": torch.from_numpy(np.stack([sample.crop for sample in drawn])),
            "is_right": torch.stack([answers(sample.name) for sample in drawn]),
        }

    def losses(batch: Batch) -> dict[str, Tensor]:
        crops = relit(batch["crops"], negatives=0.03)
        shares = [slice(first, None, len(sides)) for first in range(len(sides))]
        shown = (
            interpolate(crops[share], side, mode="bilinear")
            for share, side in zip(shares, sides, strict=True)
        )
        beliefs = torch.cat([*map(network, shown)])[:, : len(classes)].float().log_softmax(dim=1)
        is_right = torch.cat([batch["is_right"][share] for share in shares])
        right = beliefs.masked_fill(~is_right, -torch.inf).logsumexp(dim=1)
        return {"names": -right.mean(), "smoothing": -_SMOOTHING * beliefs.mean()}

    descend(network, draw, losses, course, adam_rate=0.002)
