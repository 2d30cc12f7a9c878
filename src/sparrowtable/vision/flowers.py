"""Tells one flower from another by the name or numeral at its head, which is too fine for a glance."""

from collections.abc import Sequence

import numpy as np

from sparrowtable.models import FLOWERS
from sparrowtable.scoring import Tile
from sparrowtable.vision.classifier import normalised
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import CROP_SIDE, Picture, straighten
from sparrowtable.vision.sightings import Sighting

_FLOWERS: list[int] = [Tile.parse(name) for name in FLOWERS]


def read_the_marks(picture: Picture, sightings: Sequence[Sighting], marks: PictureNetwork) -> None:
    """The marks count as much as the whole face does. They leave alone the chance that it is a flower."""
    for flower in (sighting for sighting in sightings if sighting.best in _FLOWERS):
        crop = straighten(picture, flower.outline)
        heads = np.stack([np.rot90(crop, quarters)[: CROP_SIDE // 2] for quarters in range(4)])
        before = flower.scores[_FLOWERS]
        after = normalised((before + np.logaddexp.reduce(marks.run(heads))) / 2)
        flower.favour(_FLOWERS, after - normalised(before))
