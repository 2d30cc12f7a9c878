"""Finds and names the seven-segment figures in a picture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sparrowtable.vision.classifier import normalised
from sparrowtable.vision.inference import Floats, PictureNetwork
from sparrowtable.vision.outline import Outline, Picture, as_array, first_of_each, how_far_out, scaled
from sparrowtable.vision.panel.figure_maps import CODE_LENGTH, decode

PLAIN, CLEAR = 0.5, 0.75
"""The strength from which a find is more likely a figure than not, and that which print seldom reaches."""

_SURVEY_SIDES = (720, 320, 1600, 128)
_MULTIPLE, _MOST_PIXELS, _MOST_FINDS = 16, 1400 * 700, 200
_FAINTEST, _ENOUGH = 0.12, 5
_CLOSE_HEIGHTS = (10, 13, 17, 22, 29)
_KNOWN_HEIGHTS = (11.5, 41)


@dataclass(frozen=True, eq=False)
class Figure:
    cell: Outline
    """As wide as the step to the next figure."""
    strength: float
    scores: Floats
    """The logarithm of the chance of each of `FIGURES`."""

    @property
    def height(self) -> float:
        return self.cell.size**2 / (2 * abs(self.cell.across))


class FigureFinder:
    def __init__(self, network: PictureNetwork) -> None:
        self._network = network

    def find(self, picture: Picture) -> list[Figure]:
        """Surveys the picture, then looks at several sizes at where the figures are. They come out level."""
        found = self._survey(picture)
        if not found:
            return []
        usual = float(np.median([figure.height for figure in found]))
        heading = sum(figure.cell.across for figure in found)
        level = abs(heading) / heading
        centres = np.array([figure.cell.centre * level for figure in found])
        # The survey may have missed a whole number, at either end.
        margin = complex(9 * usual, 3.5 * usual)
        first = complex(centres.real.min(), centres.imag.min()) - margin
        size = complex(centres.real.max(), centres.imag.max()) + margin - first
        zooms = np.array(_CLOSE_HEIGHTS) / usual
        zooms *= min(1, math.sqrt(_MOST_PIXELS / (size.real * size.imag)) / zooms[-1])
        return _pooled([(zoom, self._look(picture, level, first, size, zoom)) for zoom in zooms.tolist()])

    def _survey(self, picture: Picture) -> list[Figure]:
        best: list[Figure] = []
        for side in _SURVEY_SIDES:
            zoom = min(side / max(picture.shape[:2]), 2.5)
            width, height = (max(1, round(length * zoom)) for length in picture.shape[1::-1])
            found = _in_company(self._find_in(scaled(picture, width, height), zoom))
            best = max(best, found, key=_plainness)
            if _plainness(best) >= _ENOUGH:
                break
        return best

    def _look(
        self, picture: Picture, level: complex, first: complex, size: complex, zoom: float
    ) -> list[Figure]:
        shrink = min(1, 1.3 * zoom)
        small = scaled(picture, *(max(1, round(length * shrink)) for length in picture.shape[1::-1]))
        factor = level * zoom / shrink
        origin = (factor - 1) * (0.5 + 0.5j) - first * zoom
        warp = np.array([(factor.real, -factor.imag, origin.real), (factor.imag, factor.real, origin.imag)])
        sides = max(1, round(size.real * zoom)), max(1, round(size.imag * zoom))
        return self._find_in(
            np.asarray(cv2.warpAffine(small, warp, sides, borderMode=cv2.BORDER_CONSTANT)), zoom
        )

    def _find_in(self, picture: Picture, zoom: float) -> list[Figure]:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -height % _MULTIPLE, 0, -width % _MULTIPLE, cv2.BORDER_REPLICATE
        )
        maps = self._network.run(np.asarray(padded, np.uint8)[None])[0]
        heat = np.ascontiguousarray(maps[0])
        is_peak = (heat >= cv2.dilate(heat, np.ones((3, 3)))) & (heat > math.log(_FAINTEST / (1 - _FAINTEST)))
        figures = [
            Figure(
                decode(maps[1 : 1 + CODE_LENGTH, row, column].tolist(), row, column).moved(1 / zoom),
                1 / (1 + math.exp(-heat[row, column])),
                normalised(maps[1 + CODE_LENGTH :, row, column]),
            )
            for row, column in np.argwhere(is_peak)[np.argsort(-heat[is_peak])[:_MOST_FINDS]].tolist()
        ]
        return [figures[number] for number in first_of_each(_coincide(figures))]


def _plainness(figures: Sequence[Figure]) -> float:
    """Print and tiles give many finds, but weak ones."""
    return sum(figure.strength**4 for figure in figures)


def _coincide(figures: Sequence[Figure]) -> np.ndarray:
    cells = [figure.cell for figure in figures]
    is_on = how_far_out(cells, cells) < 1.15
    return np.asarray(is_on | is_on.T)


def _in_company(figures: Sequence[Figure]) -> list[Figure]:
    """The plain ones that have a plain neighbour, about the plainest of them."""
    plain = [figure for figure in figures if figure.strength > PLAIN]
    cells = [figure.cell for figure in plain]
    paired = [
        figure for figure, near in zip(plain, how_far_out(cells, cells) < 2.6, strict=True) if near.sum() > 1
    ]
    if not paired:
        return []
    centres = np.array([figure.cell.centre for figure in paired])
    middle = complex(np.median(centres.real), np.median(centres.imag))
    usual = np.median([figure.height for figure in paired])
    return [figure for figure in paired if abs(figure.cell.centre - middle) < 25 * usual]


def _is_known(height: float) -> bool:
    return _KNOWN_HEIGHTS[0] < height < _KNOWN_HEIGHTS[1]


def _pooled(looks: Sequence[tuple[float, Sequence[Figure]]]) -> list[Figure]:
    """From the smallest zoom up. A figure is the fainter for each look that should have found it."""
    every: list[Figure] = []
    for zoom, found in looks:
        # A figure that has grown too large is taken for a smaller one, or for two.
        too_large = [
            old.cell for old in every if old.strength > PLAIN and old.height * zoom > _KNOWN_HEIGHTS[1]
        ]
        is_on_one = (how_far_out(too_large, (figure.cell for figure in found)) < 1.2).any(axis=0)
        every += [found[n] for n in np.flatnonzero(~is_on_one).tolist() if _is_known(found[n].height * zoom)]
    every.sort(key=lambda figure: -figure.strength)
    coincide, pooled = _coincide(every), []
    for number in first_of_each(coincide):
        views = [every[other] for other in np.flatnonzero(coincide[number])][: len(looks)]
        fair = sum(_is_known(every[number].height * zoom) for zoom, _ in looks)
        strengths = [view.strength for view in views]
        scores = normalised(np.average([view.scores for view in views], axis=0, weights=strengths))
        cell = Outline(*np.average(as_array(view.cell for view in views), axis=0, weights=strengths).tolist())
        pooled.append(Figure(cell, sum(strengths) / max(fair, len(views)), scores))
    return pooled
