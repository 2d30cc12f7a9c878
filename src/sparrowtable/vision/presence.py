"""Decides which finds are tiles. Real tiles lie in rows, share a size, and are of one colour."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.blanks import is_flanked, join_up_blanks, take_for_blanks
from sparrowtable.vision.evidence import Evidence, faces, touches
from sparrowtable.vision.finder import EVEN, STRONG
from sparrowtable.vision.outline import Outline, first_of_each, how_far_out
from sparrowtable.vision.sightings import ANY_FACE, FACE_DOWN, NO_TILE, Sighting, neighbours

_FULL_STRENGTH = 0.7
_UNMISTAKABLE = 0.8
_FAINTEST_BACK, _POSSIBLE = 0.3, 0.05
_CHANCE_OF_A_PALE_HOLE = 0.45
_EVEN_FOR_A_BLANK = 0.52
_OVERLAP, _WELL_WITHIN = 1.2, 0.7
_NAMELESS, _TWINS, _MOST_TWINS = math.log(0.5), 0.95, 16

# Evidence for a tile, as the logarithm of the odds.
_FOR_EACH_UNIT_OF_STRENGTH = 14
_BESIDE_A_TILE, _ALONE, _BLANK_AND_ALONE = 1.0, -1.5, -2.0
_OF_ANOTHER_COLOUR, _MUCH_DARKER = -12.0, 0.5
"""The glowing digits of a score panel pass for black tiles, but no set has both black and white ones."""
_FOR_EACH_UNIT_OF_GROWTH = -12
_FOR_EACH_UNIT_OF_TINT = -25
_TINTS, _FOR_TINTS = (0.04, 0.2), (0, -8)
_USUAL_GROWTH_BESIDE, _USUAL_GROWTH_ALONE, _USUAL_TINT = 0.2, 0.4, 0.08


@dataclass(frozen=True)
class Survey:
    tiles: list[Sighting]
    backs: list[Outline]
    possible: list[Sighting]
    cut_off: list[Outline]


def weigh(evidence: Evidence) -> Survey:
    sightings = [replace(sighting) for sighting in _without_a_pattern(evidence.sightings)]
    _add_support(sightings)
    take_for_blanks(faces(sightings), _backs(sightings), evidence.far_backs)
    join_up_blanks(
        faces(sightings), [s for s in sightings if s.best >= FACE_DOWN and s.strength > _FAINTEST_BACK]
    )
    likely = sorted(faces(sightings), key=lambda sighting: -sighting.strength * sighting.face_chance)
    tiles = [likely[number] for number in first_of_each(_overlaps(likely, likely))]
    others = [sightings[number] for number in np.flatnonzero(~_overlaps(sightings, tiles).any(axis=1))]
    backs = _backs(others)
    possible = [other for other in others if other.face_chance > _POSSIBLE and other not in backs]
    possible.sort(key=lambda sighting: -sighting.face_chance)
    possible = [possible[number] for number in first_of_each(_overlaps(possible, possible))]
    return Survey(
        tiles,
        [*(back.outline for back in backs), *evidence.far_backs],
        [*possible, *faces(evidence.in_part)],
        evidence.cut_off,
    )


def _without_a_pattern(sightings: Sequence[Sighting]) -> Sequence[Sighting]:
    """A cloth may repeat a motif of a tile's size: one that has no name, and more copies than any tile."""
    nameless = [sighting for sighting in faces(sightings) if sighting.scores.max() < _NAMELESS]
    if len(nameless) <= _MOST_TWINS:
        return sightings
    features = np.array([sighting.features for sighting in nameless])
    twins = features[(features @ features.T > _TWINS).sum(axis=1) > _MOST_TWINS]
    return [s for s in sightings if (twins @ s.features > _TWINS).sum() <= _MOST_TWINS]


def _backs(sightings: Sequence[Sighting]) -> list[Sighting]:
    """The table between two tiles looks like a back, so the classifier's word alone is not enough."""
    return [s for s in sightings if s.best == FACE_DOWN and s.strength > _FAINTEST_BACK]


def _add_support(sightings: Sequence[Sighting]) -> None:
    """Adds to the classifier's opinion the finder's, and how well each fits among the plainest tiles."""
    plain = list(filter(_is_plainly_a_tile, sightings))
    known = [face for face in faces(sightings) if face.strength > EVEN]
    usual = sorted(plain, key=lambda sighting: sighting.looks.ground)[len(plain) // 2 :][:1]
    usual_ground = usual[0].looks.ground if usual and not usual[0].looks.is_light_on_dark else 0
    for sighting, nearest in zip(sightings, neighbours(sightings, plain), strict=True):
        strength = min(sighting.strength, _FULL_STRENGTH)
        support = _FOR_EACH_UNIT_OF_STRENGTH * (strength - EVEN) + _fit(sighting, nearest)
        sighting.favour(NO_TILE, -support - _for_its_tint(sighting, nearest))
        is_dark = sighting.looks.ground < _MUCH_DARKER * usual_ground and sighting.looks.is_light_on_dark
        # Heavy ink can darken a face as much, but then it lies between pale ones.
        if is_dark and not is_flanked(sighting, [o for o in nearest if not o.looks.is_light_on_dark]):
            sighting.favour(ANY_FACE, _OF_ANOTHER_COLOUR)
        if sighting.is_blank and nearest:
            _weigh_a_blank(sighting, nearest, [other for other in known if other is not sighting])


def _for_its_tint(sighting: Sighting, nearest: Sequence[Sighting]) -> float:
    """The print on a tablecloth can pass for a face, but its ground is not that of the tiles."""
    if not nearest or sighting.strength > _FULL_STRENGTH or sighting.best == FACE_DOWN or sighting.is_blank:
        return 0
    return float(np.interp(_tint(sighting, nearest), _TINTS, _FOR_TINTS))


def _tint(sighting: Sighting, nearest: Sequence[Sighting]) -> float:
    return min(float(np.abs(sighting.looks.paper - other.looks.paper).max()) for other in nearest)


def _weigh_a_blank(blank: Sighting, nearest: Sequence[Sighting], known: Sequence[Sighting]) -> None:
    """A tile's side or a pale back is of another tint, or is found only faintly, and not within a row.

    A hole in a row that has the tiles' own tint may well be one, whatever the networks make of it.
    """
    tint, is_in_a_row = _tint(blank, nearest), is_flanked(blank, known)
    faintness = 0 if is_in_a_row else max(0, _EVEN_FOR_A_BLANK - blank.strength)
    against = _FOR_EACH_UNIT_OF_TINT * max(0, tint - _USUAL_TINT) - _FOR_EACH_UNIT_OF_STRENGTH * faintness
    blank.favour(ANY_FACE, against)
    if is_in_a_row and tint < _USUAL_TINT and blank.face_chance < _CHANCE_OF_A_PALE_HOLE:
        wanted = _CHANCE_OF_A_PALE_HOLE / (1 - _CHANCE_OF_A_PALE_HOLE)
        blank.favour(WHITE, math.log(wanted) - float(blank.scores[WHITE] - np.log1p(-blank.face_chance)))


def _is_plainly_a_tile(sighting: Sighting) -> bool:
    """The finder knows a tile even when its face is one that the classifier has never met."""
    if sighting.is_blank or sighting.best == FACE_DOWN:
        return False
    return sighting.strength >= (STRONG if sighting.face_chance > 0.9 else _UNMISTAKABLE)


def _fit(sighting: Sighting, nearest: Sequence[Sighting]) -> float:
    alone = _ALONE + _BLANK_AND_ALONE * sighting.is_blank
    if not nearest:
        return alone
    growth = abs(math.log(sighting.outline.size / statistics.median(other.outline.size for other in nearest)))
    if touches(sighting.outline, nearest):
        return _BESIDE_A_TILE + _FOR_EACH_UNIT_OF_GROWTH * max(0, growth - _USUAL_GROWTH_BESIDE)
    return alone + _FOR_EACH_UNIT_OF_GROWTH * max(0, growth - _USUAL_GROWTH_ALONE)


def _overlaps(sightings: Sequence[Sighting], others: Sequence[Sighting]) -> NDArray[np.bool_]:
    first, second = ([sighting.outline for sighting in group] for group in (sightings, others))
    both_ways = how_far_out(first, second), how_far_out(second, first).T
    return np.asarray((np.maximum(*both_ways) < _OVERLAP) | (np.minimum(*both_ways) < _WELL_WITHIN))
