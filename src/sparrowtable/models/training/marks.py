"""Trains the network that reads a flower's name or numeral."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sparrowtable.models import FLOWERS
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.crop_samples import CropSample, TileCrops, loose_crop, printed_face
from sparrowtable.models.training.descent import Batch, Course, descend
from sparrowtable.models.training.lighting import relit
from sparrowtable.models.training.networks import SmallNetwork
from sparrowtable.models.training.sources import loose_crops
from sparrowtable.models.training.workshop import Workshop
from sparrowtable.vision.outline import CROP_SIDE

_CROPS_A_FACE = 2


def train_marks(workshop: Workshop, course: Course) -> None:
    network, designs = SmallNetwork(len(FLOWERS)), workshop.designs()
    photographed = [(crop, name) for crop, name in loose_crops(workshop.data) if name in FLOWERS]
    games = TileCrops(
        [
            replace(game, labels=tuple(label for label in game.labels if label.name in FLOWERS))
            for game in workshop.rendered("games")
        ]
    )

    def samples(chance: Chance) -> Iterator[CropSample]:
        for _ in range(course.batch // 8):
            yield loose_crop(*chance.choice(photographed), chance)
            yield from (sample for sample in games.draw(1, chance) if sample.name in FLOWERS)
        while True:
            name = chance.choice(FLOWERS)
            face = printed_face(name, designs, chance)
            yield from (loose_crop(face, name, chance) for _ in range(_CROPS_A_FACE))

    def draw(chance: Chance) -> Batch:
        drawn = list(islice(samples(chance), course.batch))
        return {
            "crops": torch.from_numpy(np.stack([sample.crop for sample in drawn])),
            "names": torch.tensor([FLOWERS.index(sample.name) for sample in drawn]),
        }

    def losses(batch: Batch) -> dict[str, Tensor]:
        """No label says which way up a face is, so it learns to answer for the half that has the marks."""
        crops = relit(batch["crops"])
        heads = torch.cat([crops.rot90(quarters, (2, 3))[:, :, : CROP_SIDE // 2] for quarters in range(4)])
        scores = network(heads.contiguous(memory_format=torch.channels_last)).float()
        pooled = scores.unflatten(0, (4, -1)).logsumexp(dim=0)
        return {"names": cross_entropy(pooled, batch["names"], label_smoothing=0.02)}

    descend(network, draw, losses, course, muon_rate=0.012, adam_rate=0.003)
