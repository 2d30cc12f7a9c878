"""The evidence about each place where a tile may lie, before anything is decided."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sparrowtable.models import BACK, NOTHING, TILE_CLASSES
from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import TILES
from sparrowtable.vision.classifier import Classifier, normalised, other_turns
from sparrowtable.vision.finder import Find
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import Outline, Picture, straighten

FACE_DOWN, NO_TILE = len(TILES), len(TILES) + 1
"""The two answers that follow the faces in a sighting's scores."""

_NAMES = (*map(str, TILES), BACK, NOTHING)
_TRAINED = [_NAMES.index(name) for name in TILE_CLASSES]
_UNTRAINED_SCORE = -14.0
_WHITE_DRAGON = Tile.parse("5z")
_MIDDLE, _FAINTEST_MARK = slice(15, -15), 14
_FACE, _DARK_GROUND = slice(9, -9, 2), 0.55
_PLAIN_AT_A_GLANCE, _FEW = 0.93, 10


@dataclass(eq=False)
class Sighting:
    outline: Outline
    strength: float
    crop: Picture
    scores: Floats
    """The logarithm of the chance of each tile, by its number, and of FACE_DOWN and NO_TILE."""
    features: Floats

    @property
    def best(self) -> int:
        return int(self.scores.argmax())

    @property
    def chances(self) -> Floats:
        return np.asarray(np.exp(self.scores))

    @property
    def face_chance(self) -> float:
        return 1 - math.exp(self.scores[FACE_DOWN]) - math.exp(self.scores[NO_TILE])

    @property
    def is_blank(self) -> bool:
        """Japan's white dragon, which any pale patch resembles."""
        if self.scores[:FACE_DOWN].argmax() != _WHITE_DRAGON:
            return False
        return bool(self.crop[_MIDDLE, _MIDDLE].std(axis=(0, 1)).max() < _FAINTEST_MARK)

    @cached_property
    def ground(self) -> float:
        """How light the face is beneath its ink, which may cover most of it, but not its margins too."""
        lights = (part @ np.full(3, 1 / 3, np.float32) for part in (self._face, self._margins))
        return max(float(np.sort(light)[len(light) // 2]) for light in lights)

    @cached_property
    def margin_colour(self) -> Floats:
        return np.asarray(np.sort(self._margins, axis=0)[len(self._margins) // 2], np.float32)

    @cached_property
    def is_light_on_dark(self) -> bool:
        return bool(self.ground < _DARK_GROUND * np.percentile(self._face.max(axis=1), 95))

    @property
    def redness(self) -> float:
        """Of the least red of its ink, judged against its own white: 0 for grey, and over 0.2 for red."""
        face = self._face + 4.0
        through = face / np.median(face[face.sum(axis=1).argsort()[-len(face) // 5 :]], axis=0)
        ink = through[through[:, 1].argsort()[: len(face) // 4]]
        cut = 1 - ink[:, 1]
        return float(np.percentile((ink[:, 0] - ink[:, 1]) / (cut + 0.05), 33))

    @property
    def _face(self) -> Picture:
        return self.crop[_FACE, _FACE].reshape(-1, 3)

    @property
    def _margins(self) -> Picture:
        face = self.crop[_FACE, _FACE]
        return np.concatenate([face[0], face[-1], face[:, 0], face[:, -1]])

    def favour(self, answers: int | list[int], amount: float) -> None:
        scores = self.scores.copy()
        scores[answers] += amount
        self.scores = normalised(scores)


Look = Callable[[Sequence[Find]], list[Sighting]]


def look_at(picture: Picture, finds: Sequence[Find], classifier: Classifier) -> list[Sighting]:
    """Looks once at each find, and from other sides at any that is not plain: from all, if those are few."""
    if not finds:
        return []
    crops = [straighten(picture, find.outline) for find in finds]
    first = classifier.look(crops)
    scores = first.scores.copy()
    no_face = np.exp(scores[:, [TILE_CLASSES.index(BACK), TILE_CLASSES.index(NOTHING)]]).sum(axis=1)
    unclear = np.flatnonzero(np.maximum(np.exp(scores.max(axis=1)), no_face) < _PLAIN_AT_A_GLANCE)
    if unclear.size:
        turns = slice(1, 2) if unclear.size > _FEW else slice(3)
        others = classifier.look([turn for n in unclear for turn in other_turns(crops[n])[turns]]).scores
        views = np.concatenate(
            [scores[unclear, None], others.reshape(unclear.size, -1, scores.shape[1])], axis=1
        )
        scores[unclear] = views.mean(axis=1)
    every = np.full((len(finds), len(_NAMES)), _UNTRAINED_SCORE, np.float32)
    every[:, _TRAINED] = scores
    return [
        Sighting(find.outline, find.strength, crop, row, features)
        for find, crop, row, features in zip(finds, crops, normalised(every), first.features, strict=True)
    ]
