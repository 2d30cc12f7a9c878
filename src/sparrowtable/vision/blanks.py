"""Tells the blank white dragon of a black or coloured set from a back, which the classifier cannot."""

import math
import statistics
from collections.abc import Iterator, Sequence
from itertools import combinations

from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.appearance import VERY_COLOUR
from sparrowtable.vision.close_calls import COPIES
from sparrowtable.vision.finder import STRONG
from sparrowtable.vision.outline import Outline
from sparrowtable.vision.rows import find_rows, gap_between
from sparrowtable.vision.sightings import FACE_DOWN, Sighting, neighbours

_NEXT_TILE = 2.8
_SAME_COLOUR, _OTHER_COLOUR = 0.2, 0.45
_SAME_SIZE = (0.78, 1.4)
_LIKELY = 0.7
"""Too little to be sure, because some sets have backs of their faces' colour."""


def take_for_blanks(tiles: Sequence[Sighting], backs: Sequence[Sighting], walls: Sequence[Outline]) -> None:
    """Those backs that have the colour of the faces beside them, unless the set's backs may have it too."""
    contrasts = {
        back: back.contrast_with(nearest)
        for back, nearest in zip(backs, neighbours(backs, tiles), strict=True)
        if nearest and _has_their_size(back, nearest)
    }
    alike = [back for back, contrast in contrasts.items() if contrast < _SAME_COLOUR]
    if not alike or sum(back.strength > STRONG for back in alike) > COPIES:
        return
    is_exact = all(contrasts[back] < VERY_COLOUR / 2 for back in alike)
    other_colour = _SAME_COLOUR if is_exact else _OTHER_COLOUR
    if not any(back.strength > STRONG and contrast > other_colour for back, contrast in contrasts.items()):
        accounted_for = set(_in_kongs_and_walls([*tiles, *backs], walls))
        alike = [back for back in alike if back not in accounted_for] if len(alike) <= COPIES else []
    for blank in alike:
        _take_for_a_blank(blank)


def join_up_blanks(tiles: Sequence[Sighting], others: Sequence[Sighting]) -> None:
    """Black blanks that touch have no edge to show, so the one between the others passes for nothing."""
    blanks = [tile for tile in tiles if tile.is_blank]
    for other in others if 0 < len(blanks) < COPIES else ():
        beside = [blank for blank in blanks if blank.outline.holds(other.outline.centre, _NEXT_TILE)]
        is_alike = beside and _has_their_size(other, beside) and other.contrast_with(beside) < VERY_COLOUR
        if is_alike and other.looks.is_unmarked and is_flanked(other, tiles):
            _take_for_a_blank(other)


def is_flanked(sighting: Sighting, tiles: Sequence[Sighting]) -> bool:
    places = [sighting.outline.place(tile.outline.centre) for tile in tiles]
    touching = [place for place in places if abs(place) < _NEXT_TILE]
    return any(abs(first + second) < 1 for first, second in combinations(touching, 2))


def _take_for_a_blank(sighting: Sighting) -> None:
    sighting.favour(WHITE, math.log(_LIKELY / (1 - _LIKELY)) - float(sighting.scores[WHITE]))


def _has_their_size(back: Sighting, nearest: Sequence[Sighting]) -> bool:
    theirs = statistics.median(tile.outline.size for tile in nearest)
    return _SAME_SIZE[0] < back.outline.size / theirs < _SAME_SIZE[1]


def _in_kongs_and_walls(sightings: Sequence[Sighting], walls: Sequence[Outline]) -> Iterator[Sighting]:
    for row in (row.members for row in find_rows(sightings)):
        backs = [each for each in row if each.best == FACE_DOWN]
        if any(gap_between(back.outline, wall) < 0.5 for back in backs for wall in walls):
            yield from backs
        for start in range(len(row) - 3):
            first, second, third, fourth = four = row[start : start + 4]
            if first.best == fourth.best and second.best == third.best:
                yield from four
