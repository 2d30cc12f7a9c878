"""What a straightened face's pixels tell by themselves, without any network."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import CROP_SIDE, Picture

VERY_COLOUR = 0.08
"""The most contrast that two faces of one set show."""

_FACE, _INNER, _MIDDLE = slice(9, -9, 2), slice(CROP_SIDE // 6, -CROP_SIDE // 6), slice(15, -15)
_SAMPLE = np.arange(CROP_SIDE**2).reshape(CROP_SIDE, CROP_SIDE)[_FACE, _FACE]
_MARGINS = np.flatnonzero(~np.isin(_SAMPLE, _SAMPLE[1:-1, 1:-1]))
_FAINTEST_MARK, _DARK_GROUND, _DARKNESS = 14, 0.55, 20
_EVENLY = np.full(3, 1 / 3, np.float32)


class Appearance:
    def __init__(self, crop: Picture) -> None:
        self._crop = crop

    @cached_property
    def is_unmarked(self) -> bool:
        return bool(max(plane.std() for plane in self._crop[_MIDDLE, _MIDDLE].T) < _FAINTEST_MARK)

    @cached_property
    def highlight(self) -> float:
        return _rank(self._crop[::4, ::4].astype(np.float32).ravel(), 0.9)

    @cached_property
    def ground(self) -> float:
        """How light the face is beneath its ink, which may cover most of it, but not its margins too."""
        lightness = self._pixels @ _EVENLY
        return max(_rank(lightness, 0.5), _rank(lightness[_MARGINS], 0.5))

    def contrast_with(self, others: Sequence["Appearance"]) -> float:
        """Between its margins' colour and theirs, as the logarithm of a ratio."""
        theirs = np.median([other._margin_colours for other in others], axis=0)
        ratios = (self._margin_colours + _DARKNESS) / (theirs + _DARKNESS)
        return float(np.abs(np.log(ratios)).max(axis=1).min())

    @cached_property
    def _margin_colours(self) -> Floats:
        """The usual one, and a dark one that glare is likely to have spared."""
        return np.sort(self._pixels[_MARGINS], axis=0)[[len(_MARGINS) // 2, len(_MARGINS) // 5]]

    @cached_property
    def paper(self) -> Floats:
        """The colour of the unmarked part of a face. Its hue counts for more than its brightness."""
        pixels = self._crop[_INNER, _INNER][:, ::3].reshape(-1, 3).astype(np.float32)
        lightest = pixels[(pixels @ _EVENLY).argsort()[-len(pixels) // 4 :]]
        colour = np.log(lightest.mean(axis=0) + 8)
        return np.asarray(colour - 0.6 * colour.mean())

    @cached_property
    def is_light_on_dark(self) -> bool:
        return self.ground < _DARK_GROUND * _rank(np.maximum.reduce(self._pixels.T.copy()), 0.95)

    @property
    def redness(self) -> float:
        """Of the least red of its ink, judged against its own white: 0 for grey, and over 0.2 for red."""
        face = self._pixels + 4
        through = face / np.median(face[face.sum(axis=1).argsort()[-len(face) // 5 :]], axis=0)
        ink = through[through[:, 1].argsort()[: len(face) // 4]]
        cut = 1 - ink[:, 1]
        return _rank((ink[:, 0] - ink[:, 1]) / (cut + 0.05), 0.33)

    @cached_property
    def _pixels(self) -> Floats:
        """A sample of the face's."""
        return np.take(self._crop.reshape(-1, 3), _SAMPLE.ravel(), axis=0).astype(np.float32)


def _rank(values: Floats, share: float) -> float:
    """The value that this share are below. On so few, `np.percentile` takes ten times as long."""
    return float(np.sort(values)[int(share * len(values))])
