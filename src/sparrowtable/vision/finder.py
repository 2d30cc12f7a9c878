"""Finds faces, backs and dice in a picture, without naming them."""

import math
import statistics
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from sparrowtable.vision.finder_maps import Kind, decode
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import Outline, Picture, first_of_each, how_far_out, scaled

FOR_TILES, FOR_DICE = (448 * 320, 512), (512 * 384, 592)
"""The most pixels at which a picture is surveyed, and the most along its longer side."""
EVEN, STRONG = 0.42, 0.55
"""The strength at which a find is as likely a tile as not, and that at which it seldom is not."""

_MOST_PIXELS = 1280 * 800
_BEST_SIZE, _SECOND_SIZE = 30, 37
_GOOD_ZOOMS = (0.82, 1.4)
_MULTIPLE, _MARGIN = 32, 2.5
_FAINTEST = 0.25
_CLEAR = 0.4
_PLAIN = 0.75
_MOST_FINDS = 300
_SAME_PLACE = 0.8


@dataclass(frozen=True, slots=True, eq=False)
class Find:
    kind: Kind
    outline: Outline
    strength: float

    def moved(self, factor: complex, shift: complex) -> "Find":
        return Find(self.kind, self.outline.moved(factor, shift), self.strength)


@dataclass(frozen=True)
class Part:
    """Of a picture, with the size of the things in it."""

    left: int
    top: int
    right: int
    bottom: int
    usual_size: float

    @classmethod
    def holding(cls, finds: Sequence[Find], picture: Picture) -> "Part | None":
        """All but the backs, with a margin. None if nothing among them is clear."""
        size = _usual_size(finds)
        if size is None:
            return None
        boxes = np.array([find.outline.box for find in finds if find.kind is not Kind.BACK])
        height, width = picture.shape[:2]
        left, top = np.clip(boxes[:, :2].min(axis=0) - _MARGIN * size, 0, (width - 1, height - 1))
        right, bottom = np.clip(
            boxes[:, 2:].max(axis=0) + _MARGIN * size, (left + 1, top + 1), (width, height)
        )
        return cls(int(left), int(top), int(right), int(bottom), size)

    def inside(self, picture: Picture) -> Outline:
        """Where a thing's centre must lie for the cut to spare it."""
        (height, width), inset = picture.shape[:2], self.usual_size
        return Outline.of_box(
            self.left + inset * (self.left > 0),
            self.top + inset * (self.top > 0),
            self.right - inset * (self.right < width),
            self.bottom - inset * (self.bottom < height),
        )

    def cut_from(self, picture: Picture) -> Picture:
        return picture[self.top : self.bottom, self.left : self.right]

    def zoom_for(self, size: float) -> float:
        pixels = (self.right - self.left) * (self.bottom - self.top)
        return min(size / self.usual_size, math.sqrt(_MOST_PIXELS / pixels))


class Finder:
    def __init__(self, network: PictureNetwork, survey: tuple[int, int] = FOR_TILES) -> None:
        self._network, self._pixels, self._length = network, *survey

    def find(self, picture: Picture, kinds: Collection[Kind], size: float | None = None) -> list[Find]:
        """Surveys the whole picture, then looks again where it found things, at the size it knows best.

        Things of a known `size` need no survey.
        """
        if size:
            return self.find_at(picture, _BEST_SIZE / size, kinds)
        zoom, finds = self._survey(picture, kinds)
        part = Part.holding(finds, picture)
        if part is None:
            return []
        if _GOOD_ZOOMS[0] < part.usual_size * zoom / _BEST_SIZE < _GOOD_ZOOMS[1]:
            return finds
        closer = self.find_at(part.cut_from(picture), part.zoom_for(_BEST_SIZE), kinds)
        return [find.moved(1, complex(part.left, part.top)) for find in closer]

    def find_again(self, picture: Picture, part: Part, kinds: Collection[Kind]) -> list[Find]:
        """A second opinion, upside down and at another size, which seldom shares the first one's slips."""
        upside_down = np.asarray(cv2.flip(part.cut_from(picture), -1), np.uint8)
        again = self.find_at(upside_down, part.zoom_for(_SECOND_SIZE), kinds)
        return [find.moved(-1, complex(part.right, part.bottom)) for find in again]

    def find_closely(self, picture: Picture, size: float, kinds: Collection[Kind]) -> list[Find]:
        """In all of the picture, with things of that `size` enlarged, so that those further off are clear."""
        height, width = picture.shape[:2]
        return self.find_at(picture, Part(0, 0, width, height, size).zoom_for(_SECOND_SIZE), kinds)

    def _survey(self, picture: Picture, kinds: Collection[Kind]) -> tuple[float, list[Find]]:
        """At the zoom that suits a whole hand; if nothing is plain there, for a close-up or a far view."""
        sides = picture.shape[:2]
        usual = min(math.sqrt(self._pixels / math.prod(sides)), self._length / max(sides), 2)
        surveys = []
        for zoom in (usual, usual / 3, usual * 2):
            finds = self.find_at(picture, zoom, kinds)
            surveys.append((zoom, finds))
            if _plainness(finds) > _PLAIN:
                break
        return max(surveys, key=lambda survey: _plainness(survey[1]))

    def find_at(self, picture: Picture, zoom: float, kinds: Collection[Kind]) -> list[Find]:
        width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
        margins = (0, -height % _MULTIPLE, 0, -width % _MULTIPLE)
        padded = cv2.copyMakeBorder(scaled(picture, width, height), *margins, cv2.BORDER_REPLICATE)
        maps = self._network.run(np.asarray(padded, np.uint8)[None])[0]
        scores = maps[: len(Kind)]
        best = scores[list(kinds)].max(axis=0)
        is_peak = (best >= cv2.dilate(best, np.ones((3, 3)))) & (best > math.log(_FAINTEST / (1 - _FAINTEST)))
        rows, columns = np.nonzero(is_peak)
        strongest = np.argsort(-best[is_peak])[:_MOST_FINDS]
        finds = [
            Find(
                max(kinds, key=maps[:, row, column].tolist().__getitem__),
                decode(maps[len(Kind) :, row, column].tolist(), row, column).moved(1 / zoom),
                1 / (1 + math.exp(-best[row, column])),
            )
            for row, column in zip(rows[strongest].tolist(), columns[strongest].tolist(), strict=True)
        ]
        is_on = how_far_out(*[[find.outline for find in finds]] * 2) < _SAME_PLACE
        return [finds[number] for number in first_of_each(is_on | is_on.T)]


def _leads(finds: Sequence[Find]) -> list[Find]:
    return [find for find in finds if find.kind is not Kind.BACK and find.strength > _CLEAR]


def _usual_size(finds: Sequence[Find]) -> float | None:
    """Of the stronger finds, since what is only like a tile comes in any size."""
    leads = _leads(finds)
    return (
        statistics.median(lead.outline.size for lead in leads[: len(leads) * 2 // 3 + 1]) if leads else None
    )


def _plainness(finds: Sequence[Find]) -> float:
    strongest = [lead.strength for lead in _leads(finds)[:4]]
    return statistics.fmean(strongest) if strongest else 0
