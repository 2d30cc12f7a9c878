"""Names straightened crops."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sparrowtable.vision.inference import Floats, PictureNetwork
from sparrowtable.vision.outline import Picture

_BATCH = 24


@dataclass(frozen=True)
class Impressions:
    """A row for each crop."""

    scores: Floats
    """The logarithm of each class's chance."""
    features: Floats
    """Of unit length, so that a dot product says how alike two crops look."""


class Classifier:
    def __init__(self, network: PictureNetwork, classes: Sequence[str]) -> None:
        self._network, self.classes = network, tuple(classes)

    def look(self, crops: Sequence[Picture]) -> Impressions:
        batches = (np.stack(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH))
        scores, features = np.hsplit(
            np.vstack([self._network.run(batch) for batch in batches]), [len(self.classes)]
        )
        return Impressions(
            normalised(scores), features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9)
        )


def normalised(scores: Floats) -> Floats:
    """Shifted so that each row's chances sum to one."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))


def other_turns(crop: Picture) -> list[Picture]:
    return [np.rot90(crop, quarters) for quarters in (1, 2, 3)]
