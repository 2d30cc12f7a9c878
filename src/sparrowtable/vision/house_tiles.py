"""The look of one house's own tiles, learned from a few examples of each."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import TILES
from sparrowtable.vision.classifier import Classifier, shrunk
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import CROP_SIDE, Picture

EXAMPLES_A_TILE = 6


class HouseTiles:
    """Keeps the examples as pictures, `FOLDER/5p/NAME.png`, so that they outlive any one model."""

    def __init__(self, folder: Path, classifier: Classifier) -> None:
        self._folder, self._classifier = folder, classifier
        self._features: dict[Tile, Floats] = {}
        for tile in TILES:
            self._recall(tile)

    @property
    def tiles(self) -> frozenset[Tile]:
        """Those of which it has an example."""
        return frozenset(self._features)

    def learn(self, examples: Iterable[tuple[Tile, Picture]]) -> None:
        """The newest examples of a tile push out the oldest, and so, in time, a wrong one."""
        taught = set()
        for tile, crop in examples:
            encoded = cv2.imencode(".png", crop[..., ::-1])[1].tobytes()
            name = f"{hashlib.sha256(encoded).hexdigest()[:16]}.png"
            for earlier in self._folder.glob(f"*/{name}"):
                taught.add(Tile.parse(earlier.parent.name))
                earlier.unlink()
            (self._folder / str(tile)).mkdir(parents=True, exist_ok=True)
            (self._folder / str(tile) / name).write_bytes(encoded)
            taught.add(tile)
        for tile in taught:
            for old in self._examples(tile)[:-EXAMPLES_A_TILE]:
                old.unlink()
            self._recall(tile)

    def forget(self) -> None:
        for tile in TILES:
            shutil.rmtree(self._folder / str(tile), ignore_errors=True)
        self._features = {}

    def likeness(self, features: Floats) -> dict[Tile, Floats]:
        """For each known tile, how much each crop looks like the nearest example of it: 1 is the same."""
        return {tile: (features @ examples.T).max(axis=1) for tile, examples in self._features.items()}

    def _examples(self, tile: Tile) -> list[Path]:
        return sorted((self._folder / str(tile)).glob("*.png"), key=lambda path: path.stat().st_mtime_ns)

    def _recall(self, tile: Tile) -> None:
        crops = [crop for path in self._examples(tile) if (crop := _open(path)) is not None]
        features = {other: known for other, known in self._features.items() if other is not tile}
        if crops:
            turned = [np.rot90(crop, quarters) for crop in crops for quarters in range(4)]
            features[tile] = self._classifier.look(shrunk(turned)).features
        self._features = features


def _open(path: Path) -> Picture | None:
    """None for an example that a power cut left half written."""
    encoded = np.fromfile(path, np.uint8)
    crop = cv2.imdecode(encoded, cv2.IMREAD_COLOR_RGB) if encoded.size else None
    return (
        np.asarray(crop, np.uint8) if crop is not None and crop.shape[:2] == (CROP_SIDE, CROP_SIDE) else None
    )
