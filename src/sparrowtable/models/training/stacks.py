"""Trains the network that tells a kong with a tile on top from a pung.

It sees no photos: those have pungs alone, so it would learn that whatever is real is a pung.
"""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.crop_samples import unsteady
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import SmallNetwork
from sparrowtable.models.training.sources import Scene
from sparrowtable.models.training.workshop import Workshop
from sparrowtable.scoring import Tile
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, straighten
from sparrowtable.vision.reading import Detection
from sparrowtable.vision.stacked_kongs import trios

_WITHIN = 0.6


def train_stacks(workshop: Workshop, course: Course) -> None:
    network = SmallNetwork(1)
    places = [
        (scene, place, subject == "kongs")
        for subject in ("pungs", "kongs")
        for scene in workshop.rendered(subject)
        for place in _places(scene)
    ]

    def draw(chance: Chance) -> Batch:
        drawn = chance.choices(places, k=course.batch)
        crops = [
            straighten(scene.picture(), unsteady(place, chance))[:, :: chance.choice((1, -1))]
            for scene, place, _ in drawn
        ]
        return {
            "crops": torch.from_numpy(np.stack(crops)),
            "stacked": torch.tensor([[float(is_stacked)] for *_, is_stacked in drawn]),
        }

    def losses(batch: Batch) -> dict[str, Tensor]:
        scores = network(relit(batch["crops"])).float()
        return {"stacked": binary_cross_entropy_with_logits(scores, batch["stacked"])}

    descend(network, draw, losses, course, muon_rate=0.012, adam_rate=0.003)


def _places(scene: Scene) -> Iterator[Outline]:
    """Of the set in the middle, if the reader would ask about it. The tiles round it may form others."""
    middle = complex(*scene.picture().shape[1::-1]) / 2
    seen = [
        Detection(label.outline, None if label.kind is Kind.BACK else Tile.parse(label.name))
        for label in scene.labels
        if label.clear
    ]
    return (trio.surroundings for trio in trios(seen) if trio.surroundings.holds(middle, _WITHIN))
