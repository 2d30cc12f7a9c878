"""The evidence about each place where a tile may lie, before anything is decided."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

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
_PLAIN, _FEW = 0.93, 6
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
    """Glances at each find, and looks closely at any that is not plain."""
    if not finds:
        return []
    rough = [find.outline for find in finds]
    crops = [straighten(picture, outline) for outline in rough]
    small = shrunk(crops)
    first, outlines = glance.look(small), placer.place(picture, rough, small)
    scores = first.scores.copy()
    if (unclear := np.flatnonzero(~_is_plain(scores))).size:
        fitted = [straighten(picture, outlines[n]) for n in unclear]
        scores[unclear] = _looked_at_closely(fitted, scores[unclear], classifier)
    every = np.full((len(finds), len(_NAMES)), _UNTRAINED_SCORE, np.float32)
    every[:, _TRAINED] = scores
    return [
        Sighting(outline, find.strength, Appearance(crop), row, features)
        for find, outline, crop, row, features in zip(
            finds, outlines, crops, normalised(every), first.features, strict=True
        )
    ]


def _looked_at_closely(crops: Sequence[Picture], at_a_glance: Floats, classifier: Classifier) -> Floats:
    """Upside down; and if they are few, sideways too, unless that plainly bore the glance out."""
    closer = classifier.look([np.rot90(crop, 2) for crop in crops]).scores
    total, weights = at_a_glance + _FOR_A_CLOSER_LOOK * closer, np.full(len(crops), 1 + _FOR_A_CLOSER_LOOK)
    unsettled = np.flatnonzero(~_is_plain(closer) | (closer.argmax(axis=1) != at_a_glance.argmax(axis=1)))
    if unsettled.size and len(crops) <= _FEW:
        sideways = [np.rot90(crops[n]) for n in unsettled.tolist()]
        total[unsettled] += _FOR_A_CLOSER_LOOK * classifier.look(sideways).scores
        weights[unsettled] += _FOR_A_CLOSER_LOOK
    return np.asarray(total / weights[:, None])


def _is_plain(scores: Floats) -> NDArray[np.bool_]:
    chances = np.exp(scores)
    return np.asarray(np.maximum(chances.max(axis=1), chances[:, _NO_FACE].sum(axis=1)) >= _PLAIN)
