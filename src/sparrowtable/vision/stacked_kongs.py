"""Sees a kong whose fourth tile lies on top of the other three, and hides the middle one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.inference import PictureNetwork
from sparrowtable.vision.outline import Outline, Picture, as_array, cross, straighten
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.rows import stretch_between

_NEAR, _BETWEEN = 2.1, 1.5
_SPAN, _IN_LINE, _SIDEWAYS = (1.5, 2.9), 0.6, 1.4
_ASKEW, _LARGER = 0.07, 1.03
_LEAST_ODDS = 100
"""The network learned from as many kongs as pungs, but tables have far more pungs."""


class Trio(NamedTuple):
    """Three like tiles, or a face between two backs."""

    first: Detection
    middle: Detection
    last: Detection

    @property
    def place(self) -> Outline:
        """Where a tile would lie level with the outer two, and between them."""
        first, last = self.first.outline, self.last.outline
        step = (last.centre - first.centre) / 2
        across = (step if step.real > 0 else -step) / 2
        down = max(first.across, first.down, key=lambda side: abs(cross(across, side)))
        return Outline(first.centre + step, across, down if cross(across, down) > 0 else -down)

    @property
    def surroundings(self) -> Outline:
        place = self.place
        return Outline(place.centre, 2.8 * place.across, 2.2 * place.down)

    @property
    def is_even(self) -> bool:
        """A tile on top seems shifted, or from straight above larger."""
        middle, size = self.middle.outline, (self.first.outline.size + self.last.outline.size) / 2
        return abs(middle.centre - self.place.centre) < _ASKEW * size and middle.size < _LARGER * size


def with_tiles_beneath(
    reading: Reading, backs: Sequence[Detection], picture: Picture, stacks: PictureNetwork
) -> Reading:
    """Each is added as a question. It needs all the `backs`: a reading keeps those in line with a face."""
    seen = list(reading.detections)
    faces = [one for one in seen if one.tile is not None]
    for trio in trios([*faces, *backs]):
        if not trio.is_even and trio.middle in seen and _looks_stacked(trio, picture, stacks):
            beneath = Detection(trio.place, _kind(trio.first), confidence=0, doubtful=True)
            kong = {trio.first: (), trio.middle: (trio.first, beneath, trio.middle, trio.last), trio.last: ()}
            kept = (one for one in seen if one in trio or not trio.place.holds(one.outline.centre))
            seen = [each for one in kept for each in kong.get(one, (one,))]
    return replace(reading, detections=tuple(seen))


def trios(seen: Sequence[Detection]) -> Iterator[Trio]:
    outlines = as_array(one.outline for one in seen)
    centres, lengths = outlines[:, 0], 2 * np.abs(outlines[:, 1:]).max(axis=1)
    kinds = np.array([_kind(one) for one in seen], float)
    is_near = np.abs(centres - centres[:, None]) < _NEAR * lengths[:, None]
    np.fill_diagonal(is_near, False)
    for are_mates in (kinds == kinds[:, None], np.isnan(kinds) & ~np.isnan(kinds[:, None])):
        mates = is_near & are_mates
        for number in np.flatnonzero(mates.sum(axis=1) >= 2).tolist():
            first, last, *others = (seen[n] for n in np.flatnonzero(mates[number]).tolist())
            trio = Trio(first, seen[number], last)
            if not others and _lie_a_tile_apart(first.outline, last.outline) and _is_between(trio, seen):
                yield trio


def _looks_stacked(trio: Trio, picture: Picture, stacks: PictureNetwork) -> bool:
    return float(stacks.run(straighten(picture, trio.surroundings)[None])[0, 0]) > math.log(_LEAST_ODDS)


def _is_between(trio: Trio, seen: Sequence[Detection]) -> bool:
    """And no other plain face is. A back or a blank there may be the side of the tile on top."""
    place = trio.place
    rivals = (one for one in seen if one.tile not in (None, WHITE) and not one.doubtful and one not in trio)
    is_between = abs(place.place(trio.middle.outline.centre).real) < _BETWEEN
    return is_between and not any(place.holds(one.outline.centre) for one in rivals)


def _kind(seen: Detection) -> Tile | None:
    return None if seen.tile is None else seen.tile.kind


def _lie_a_tile_apart(first: Outline, last: Outline) -> bool:
    """In line and the same way round: a set with a sideways tile at its end gets its fourth beside it."""
    step = first.place(last.centre) / 2
    aside, ahead = sorted((abs(step.real), abs(step.imag)))
    return aside < _IN_LINE and _SPAN[0] < ahead < _SPAN[1] and stretch_between(first, last) < _SIDEWAYS
