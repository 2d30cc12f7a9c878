"""The evidence about each place where a tile may lie, before anything is decided."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from sparrowtable.models import BACK, NOTHING, TILE_CLASSES
from sparrowtable.scoring.tiles import TILES, WHITE
from sparrowtable.vision.appearance import Appearance
from sparrowtable.vision.classifier import Classifier, normalised, shrunk
from sparrowtable.vision.finder import Find
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import Outline, Picture, as_array, straighten
from sparrowtable.vision.placer import Placer

FACE_DOWN, NO_TILE = len(TILES), len(TILES) + 1
"""The two answers that follow the faces in a sighting's scores."""
ANY_FACE = slice(FACE_DOWN)

_NAMES = (*map(str, TILES), BACK, NOTHING)
_TRAINED = [_NAMES.index(name) for name in TILE_CLASSES]
_UNTRAINED_SCORE = -14.0
_NO_FACE = [TILE_CLASSES.index(BACK), TILE_CLASSES.index(NOTHING)]
_PLAIN_AT_A_GLANCE, _FEW = 0.93, 6
_FOR_A_CLOSER_LOOK = 2
"""Its weight beside the glance."""
_NEIGHBOURS = 4


@dataclass(eq=False)
class Sighting:
    outline: Outline
    strength: float
    looks: Appearance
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
        return bool(self.scores[ANY_FACE].argmax() == WHITE) and self.looks.is_unmarked

    def contrast_with(self, others: Sequence["Sighting"]) -> float:
        return self.looks.contrast_with([other.looks for other in others])

    def favour(self, answers: int | list[int] | slice, amount: float | Floats) -> None:
        scores = self.scores.copy()
        scores[answers] += amount
        self.scores = normalised(scores)


def neighbours(sightings: Sequence[Sighting], among: Sequence[Sighting]) -> list[list[Sighting]]:
    """For each, the few others that lie nearest to it."""
    here, there = (as_array(each.outline for each in group)[:, 0] for group in (sightings, among))
    nearest = np.abs(there - here[:, None]).argsort()[:, : _NEIGHBOURS + 1].tolist()
    return [
        [among[n] for n in numbers if among[n] is not sighting][:_NEIGHBOURS]
        for sighting, numbers in zip(sightings, nearest, strict=True)
    ]


Look = Callable[[Sequence[Find]], list[Sighting]]


def look_at(
    picture: Picture, finds: Sequence[Find], glance: Classifier, classifier: Classifier, placer: Placer
) -> list[Sighting]:
    """Glances at each find, and looks closely at any that is not plain: from two sides, if those are few."""
    if not finds:
        return []
    rough = [find.outline for find in finds]
    crops = [straighten(picture, outline) for outline in rough]
    small = shrunk(crops)
    first, outlines = glance.look(small), placer.place(picture, rough, small)
    scores = first.scores.copy()
    no_face = np.exp(scores[:, _NO_FACE]).sum(axis=1)
    unclear = np.flatnonzero(np.maximum(np.exp(scores.max(axis=1)), no_face) < _PLAIN_AT_A_GLANCE)
    if unclear.size:
        fitted = [straighten(picture, outlines[n]) for n in unclear]
        turns = (2,) if unclear.size > _FEW else (1, 2)
        closer = classifier.look([np.rot90(crop, quarters) for crop in fitted for quarters in turns]).scores
        scores[unclear] += _FOR_A_CLOSER_LOOK * closer.reshape(unclear.size, len(turns), -1).sum(axis=1)
        scores[unclear] /= 1 + _FOR_A_CLOSER_LOOK * len(turns)
    every = np.full((len(finds), len(_NAMES)), _UNTRAINED_SCORE, np.float32)
    every[:, _TRAINED] = scores
    return [
        Sighting(outline, find.strength, Appearance(crop), row, features)
        for find, outline, crop, row, features in zip(
            finds, outlines, crops, normalised(every), first.features, strict=True
        )
    ]
