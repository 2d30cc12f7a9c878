"""Mends a face that the finder took for two: a four of dots that lies alone passes for two twos."""

import statistics
from collections.abc import Iterator, Sequence

import numpy as np

from sparrowtable.vision.finder import STRONG, Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Outline, as_array
from sparrowtable.vision.sightings import Look, Sighting

_ONE_TILE = (0.85, 1.2)
"""The size of two halves together, beside that of the tiles near them. Two whole tiles make 1.4."""
_SMALL, _PLAIN = 0.88, 0.8
_NEIGHBOURS = 4


def with_halves_joined(sightings: Sequence[Sighting], look: Look) -> list[Sighting]:
    kept = list(sightings)
    for whole in look(list(_possible_wholes(sightings))):
        if whole.face_chance > _PLAIN and whole.chances.max() > _PLAIN:
            kept = [part for part in kept if not whole.outline.holds(part.outline.centre)] + [whole]
    return kept


def _possible_wholes(sightings: Sequence[Sighting]) -> Iterator[Find]:
    faces = [sighting for sighting in sightings if sighting.face_chance > 1 - _PLAIN]
    centres = as_array(face.outline for face in faces)[:, 0]
    sizes = np.array([face.outline.size for face in faces])
    apart = np.abs(centres - centres[:, None]) / sizes[:, None]
    is_small = sizes < _SMALL * sizes[apart.argsort()[:, : 2 + _NEIGHBOURS]].max(axis=1, initial=0)
    are_halves = (apart > 0.35) & (apart < 1) & (is_small | is_small[:, None])
    for one, other in np.argwhere(np.triu(are_halves)).tolist():
        first, second = faces[one], faces[other]
        whole = _round_both(first.outline, second.outline)
        if whole.size < 1.1 * max(first.outline.size, second.outline.size):
            continue
        nearest = (faces[number] for number in np.abs(centres - whole.centre).argsort().tolist())
        others = [face.outline for face in nearest if face.strength > STRONG and face not in (first, second)]
        if others and _is_one_tile(whole, others[:_NEIGHBOURS]):
            yield Find(Kind.FACE, whole, max(first.strength, second.strength))


def _is_one_tile(whole: Outline, neighbours: Sequence[Outline]) -> bool:
    return _ONE_TILE[0] < whole.size / statistics.median(other.size for other in neighbours) < _ONE_TILE[1]


def _round_both(first: Outline, second: Outline) -> Outline:
    middles = [first.place(outline.point(step)) for outline in (first, second) for step in (1, 1j, -1, -1j)]
    xs, ys = [middle.real for middle in middles], [middle.imag for middle in middles]
    box = Outline.of_box(min(xs), min(ys), max(xs), max(ys))
    return Outline(first.point(box.centre), first.across * box.across.real, first.down * box.down.imag)
