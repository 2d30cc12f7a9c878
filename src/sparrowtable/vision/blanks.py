"""Tells the blank white dragon of a black or coloured set from a back, which the classifier cannot."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.close_calls import COPIES
from sparrowtable.vision.evidence import faces
from sparrowtable.vision.outline import Outline
from sparrowtable.vision.rows import find_rows, gap_between
from sparrowtable.vision.sightings import FACE_DOWN, Sighting, neighbours

_SAME_COLOUR, _DARKNESS = 0.15, 20
_LIKELY = 0.7
"""Too little to be sure, because some sets have backs of their faces' colour."""


def take_for_blanks(tiles: Sequence[Sighting], backs: Sequence[Sighting], walls: Sequence[Outline]) -> None:
    """Those backs that have the colour of the faces beside them, and no kong or wall to belong to."""
    alike = [
        back
        for back, nearest in zip(backs, neighbours(backs, tiles), strict=True)
        if nearest and _has_their_colour(back, nearest)
    ]
    if not 0 < len(alike) <= COPIES:
        return
    for row in find_rows([*tiles, *backs]):
        in_kongs = set(_backs_in_kongs(row.members))
        blanks = [back for back in alike if back in row.members and back not in in_kongs]
        is_in_a_wall = any(gap_between(blank.outline, wall) < 0.5 for blank in blanks for wall in walls)
        if len(faces(row.members)) > 1 and not is_in_a_wall:
            for blank in blanks:
                blank.favour(WHITE, math.log(_LIKELY / (1 - _LIKELY)) - float(blank.scores[WHITE]))


def _has_their_colour(back: Sighting, nearest: Sequence[Sighting]) -> bool:
    theirs = np.median([tile.looks.margin_colour for tile in nearest], axis=0)
    return bool(
        np.abs(np.log((back.looks.margin_colour + _DARKNESS) / (theirs + _DARKNESS))).max() < _SAME_COLOUR
    )


def _backs_in_kongs(row: Sequence[Sighting]) -> Iterator[Sighting]:
    for start in range(len(row) - 3):
        first, second, third, fourth = four = row[start : start + 4]
        is_mirrored = first.best == fourth.best and second.best == third.best
        if is_mirrored and FACE_DOWN in (first.best, second.best):
            yield from four
