"""Fits the finder's outlines to their tiles' edges: a narrow gap or a sideways tile hangs on a few pixels."""

from collections.abc import Sequence

import numpy as np

from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import Outline, Picture

_MOST_SLIP = 0.4
"""Under a half, so that no outline can be flattened or turned inside out."""


class Placer:
    def __init__(self, network: PictureNetwork) -> None:
        self._network = network

    def place(self, picture: Picture, rough: Sequence[Outline], crops: Sequence[Picture]) -> list[Outline]:
        """The `crops` are the `rough` outlines, straightened and `shrunk`. One that is cut off stays put."""
        height, width = picture.shape[:2]
        slips = self._network.run(np.stack(crops)).clip(-_MOST_SLIP, _MOST_SLIP)
        return [
            outline.slipped(slip) if outline.share_inside(width, height) == 1 else outline
            for outline, slip in zip(rough, slips.tolist(), strict=True)
        ]
