"""Reads the upper faces of dice."""

from dataclasses import dataclass

import numpy as np

from sparrowtable.models import DIE_CLASSES, NOTHING, network_file
from sparrowtable.vision.classifier import Classifier, normalised
from sparrowtable.vision.finder import FOR_DICE, Find, Finder
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.inference import Backend, PictureNetwork
from sparrowtable.vision.outline import Outline, Picture, straighten

_SURE = 0.85
_EVEN_STRENGTH, _FOR_EACH_UNIT_OF_STRENGTH = 0.55, 12
_WHOLE = 0.9


@dataclass(frozen=True, slots=True)
class Die:
    outline: Outline
    pips: int
    doubtful: bool


class DiceReader:
    def __init__(self, backend: Backend | None = None) -> None:
        self._finder = Finder(PictureNetwork(network_file("dice-finder"), backend), FOR_DICE)
        self._classifier = Classifier(PictureNetwork(network_file("dice"), backend), DIE_CLASSES)

    def read(self, picture: Picture) -> list[Die]:
        """From the left. The picture must be upright, or from above: the upper side is the one read."""
        finds = self._finder.find(picture, (Kind.DIE,))
        dice = filter(None, (self._named(picture, find) for find in finds))
        return sorted(dice, key=lambda die: die.outline.centre.real)

    def _named(self, picture: Picture, find: Find) -> Die | None:
        radius = find.outline.size / 2
        square = Outline(find.outline.centre, radius, radius * 1j)
        crop = straighten(picture, square)
        scores = self._classifier.look([crop, crop[:, ::-1]]).scores.mean(axis=0)
        scores[DIE_CLASSES.index(NOTHING)] -= _FOR_EACH_UNIT_OF_STRENGTH * (find.strength - _EVEN_STRENGTH)
        chances = np.exp(normalised(scores))
        if (name := DIE_CLASSES[chances.argmax()]) == NOTHING:
            return None
        is_cut_off = square.share_inside(*picture.shape[1::-1]) < _WHOLE
        return Die(square, int(name), is_cut_off or bool(chances.max() < _SURE))
