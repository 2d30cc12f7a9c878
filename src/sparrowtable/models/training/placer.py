"""Trains the network that tells, from a crop, just where its tile's edges are."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.crop_samples import NO_FACE, as_the_finder_sees, open_finder, unsteady
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import PlacerNetwork
from sparrowtable.models.training.shelf import Shelf
from sparrowtable.models.training.sources import Scene
from sparrowtable.models.training.workshop import Workshop, on_every_core
from sparrowtable.vision.classifier import shrunk
from sparrowtable.vision.finder import Finder
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, Picture, straighten

_SHARES = {"games": 55, "tables": 27, "photos": 18}
_SMALLEST = 15
_CROPS_A_SCENE, _FOR_A_BACK = 8, 0.15


def train_placer(workshop: Workshop, finder_file: Path, course: Course) -> None:
    network, photos = PlacerNetwork(), workshop.all_photos()
    sources = {
        "games": workshop.rendered("games"),
        "tables": workshop.rendered("tables"),
        "photos": on_every_core(lambda photo: _outlined(photo, open_finder(finder_file)), photos),
    }
    shelves = [Shelf([s for s in map(_with_plain_tiles, sources[name]) if s.labels]) for name in _SHARES]

    def samples(chance: Chance) -> Iterator[tuple[Picture, list[float]]]:
        while True:
            opened = chance.choices(shelves, list(_SHARES.values()))[0].draw(chance)
            weights = [_FOR_A_BACK if label.kind is Kind.BACK else 1 for label in opened.scene.labels]
            for label in chance.choices(opened.scene.labels, weights, k=_CROPS_A_SCENE):
                own = label.outline.turned(chance.randrange(4))
                cut = unsteady(_misshapen(own, chance) if chance.odds(0.25) else own, chance)
                yield straighten(opened.picture, cut), cut.slip_to(own)

    def draw(chance: Chance) -> Batch:
        crops, slips = zip(*islice(samples(chance), course.batch), strict=True)
        return {"crops": torch.from_numpy(np.stack(shrunk(crops))), "slips": torch.tensor(slips)}

    def losses(batch: Batch) -> dict[str, Tensor]:
        slips = network(relit(batch["crops"])).float()
        return {"slips": 10 * (slips - batch["slips"]).abs().mean()}

    descend(network, draw, losses, course, muon_rate=0.012, adam_rate=0.003)


def _outlined(photo: Scene, finder: Finder) -> Scene:
    """Photos have only upright boxes. The finder's outlines are unsteady, but right on the whole."""
    labels = as_the_finder_sees(photo, finder).labels
    return replace(photo, labels=tuple(a for a in labels if a not in photo.labels and a.name != NO_FACE))


def _with_plain_tiles(scene: Scene) -> Scene:
    tiles = (label for label in scene.labels if label.kind is not Kind.DIE)
    return replace(scene, labels=tuple(t for t in tiles if t.clear and t.outline.size > _SMALLEST))


def _misshapen(outline: Outline, chance: Chance) -> Outline:
    """The finder's graver slips: one edge astray, or a sideways tile in the shape of its neighbours."""
    if chance.odds(0.6):
        shift = outline.across * chance.uniform(-0.3, 0.25)
        return Outline(outline.centre + shift, outline.across + shift, outline.down)
    stretch = chance.spread(0.75, 1.33)
    return Outline(outline.centre, outline.across * stretch, outline.down / stretch)
