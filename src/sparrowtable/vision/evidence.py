"""Chooses the places that are worth the classifier's time, and pools two opinions of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from sparrowtable.vision.appearance import VERY_COLOUR
from sparrowtable.vision.finder import EVEN, STRONG, Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.halves import with_halves_joined
from sparrowtable.vision.outline import Outline, Picture, as_array, how_far_out
from sparrowtable.vision.rows import find_rows
from sparrowtable.vision.sightings import FACE_DOWN, Look, Sighting, neighbours

_UNSEEN, _FAINT = 0.2, 0.35
_SAME_PLACE, _IN_A_WALL, _NEAR = 0.45, 1.6, 4
_PLAIN_STRENGTH = 0.62
_READABLE, _WHOLE, _CLEAR_OF_THE_EDGE = 0.55, 0.85, 0.9
_MOST_LOOKS, _SAMPLE, _MORE_BLANKS = 160, 7, 3
_TILE_SIZED_GAP = (0.7, 1.7)
_SIDEWAYS_GAP, _SIDEWAYS_HEIGHT = 1.2, 0.74


@dataclass(frozen=True)
class Evidence:
    sightings: list[Sighting]
    far_backs: list[Outline]
    """Backs that touch no face: walls, or the rest of a kong. The finder's word for them is enough."""
    cut_off: list[Outline]
    in_part: list[Sighting]
    """The faces that are cut off, but of which enough shows to guess at."""
    frame: tuple[int, int]

    @property
    def is_plain(self) -> bool:
        return all(sighting.strength > _PLAIN_STRENGTH for sighting in faces(self.sightings))


def gather(finds: Sequence[Find], look: Look, picture: Picture) -> Evidence:
    height, width = picture.shape[:2]
    whole = _whole(finds, (width, height))
    strong = [find for find in whole if find.kind is Kind.FACE and find.strength >= STRONG]
    sightings = look(strong[:_MOST_LOOKS])
    rest = [find for find in whole if find not in strong]
    others = _worth_a_look(rest, sightings)
    others += [back for back in _lone_backs(rest, strong) if back not in others]
    if is_black := _is_a_black_set(faces(sightings)):
        # Its blanks pass for backs, wherever they lie.
        others += [f for f in rest if f.strength > EVEN and f not in others][: _MOST_LOOKS // 2]
    latest = look(others)
    sightings += latest
    known = faces(sightings)
    for _ in range(_MORE_BLANKS):
        further = [find for find in _beyond_blanks(rest, latest, known) if find not in others]
        if not further:
            break
        latest = look(further)
        sightings += latest
        others += further
    sightings = with_halves_joined(sightings, look)
    in_rows = [s for s in sightings if s.face_chance > 0.5 or (is_black and s.best == FACE_DOWN)]
    sightings += look(_holes(in_rows, [f.outline for f in whole if f.strength >= EVEN]))
    shares = {
        f: f.outline.share_inside(width, height) for f in finds if f.kind is Kind.FACE and f.strength >= EVEN
    }
    return Evidence(
        sightings,
        [f.outline for f in whole if f.kind is Kind.BACK and f.strength >= STRONG and f not in others],
        [find.outline for find, share in shares.items() if share < _CLEAR_OF_THE_EDGE],
        look([find for find, share in shares.items() if _READABLE < share < _WHOLE]),
        (width, height),
    )


def reconsider(evidence: Evidence, second_finds: Sequence[Find], within: Outline, look: Look) -> Evidence:
    """Averages two runs of the finder. What only one of them found there counts as faint in the other."""
    finds = _whole(second_finds, evidence.frame)
    unmatched = [find for find in finds if within.holds(find.outline.centre)]
    is_on = how_far_out((f.outline for f in finds), (s.outline for s in evidence.sightings)) < _SAME_PLACE
    pooled = []
    for sighting, is_found in zip(evidence.sightings, is_on.T, strict=True):
        if not within.holds(sighting.outline.centre):
            pooled.append(sighting)
            continue
        there = (finds[number] for number in np.flatnonzero(is_found))
        twin = next(
            (f for f in there if f in unmatched and _are_of_a_size(f.outline, sighting.outline)), None
        )
        pooled.append(
            replace(sighting, strength=(sighting.strength + (twin.strength if twin else _UNSEEN)) / 2)
        )
        if twin:
            unmatched.remove(twin)
    new = [
        replace(find, strength=(find.strength + _UNSEEN) / 2) for find in unmatched if find.kind is Kind.FACE
    ]
    return replace(evidence, sightings=with_halves_joined(pooled + look(_worth_a_look(new, pooled)), look))


def faces(sightings: Sequence[Sighting]) -> list[Sighting]:
    return [sighting for sighting in sightings if sighting.face_chance > 0.5]


def _whole(finds: Sequence[Find], frame: tuple[int, int]) -> list[Find]:
    return [find for find in finds if find.outline.share_inside(*frame) >= _WHOLE]


def _are_of_a_size(first: Outline, second: Outline) -> bool:
    return 0.8 < first.size / second.size < 1.25


def _worth_a_look(finds: Sequence[Find], sightings: Sequence[Sighting]) -> list[Find]:
    """Likely faces; and whatever is beside a face, since a blank one can pass for a back."""
    known = faces(sightings)
    worth = [f for f in finds if (f.kind is Kind.FACE and f.strength > _FAINT) or touches(f.outline, known)]
    return worth[: _MOST_LOOKS // 4]


def _lone_backs(finds: Sequence[Find], strong: Sequence[Find]) -> list[Find]:
    """Those near a face and in no wall. A blank that won the hand lies so, and passes for one."""
    backs = [find for find in finds if find.kind is Kind.BACK and find.strength > _FAINT]
    here, there = (as_array(find.outline for find in group)[:, 0] for group in (backs, strong))
    sizes = np.array([back.outline.size for back in backs])[:, None]
    is_alone = (np.abs(here - here[:, None]) < _IN_A_WALL * sizes).sum(axis=1) == 1
    is_near = (np.abs(there - here[:, None]) < _NEAR * sizes).any(axis=1)
    return [backs[n] for n in np.flatnonzero(is_alone & is_near).tolist() if backs[n].strength > EVEN]


def _beyond_blanks(
    finds: Sequence[Find], latest: Sequence[Sighting], known: Sequence[Sighting]
) -> list[Find]:
    """The finds that touch a back of the faces' own colour, which may be the first of a row of blanks."""
    backs = [sighting for sighting in latest if sighting.best == FACE_DOWN and sighting.strength > EVEN]
    blanks = [
        back
        for back, nearest in zip(backs, neighbours(backs, known), strict=True)
        if nearest and back.contrast_with(nearest) < VERY_COLOUR
    ]
    return [find for find in finds if blanks and find.strength > _FAINT and touches(find.outline, blanks)]


def _is_a_black_set(tiles: Sequence[Sighting]) -> bool:
    return 2 * sum(tile.looks.is_light_on_dark for tile in tiles[:_SAMPLE]) > len(tiles[:_SAMPLE])


def touches(outline: Outline, others: Sequence[Sighting]) -> bool:
    size = outline.size
    near = (other.outline for other in others if abs(other.outline.centre - outline.centre) < _NEAR * size)
    places = (other.place(outline.centre) for other in near if 0.7 < size / other.size < 1.4)
    steps = (sorted((abs(place.real), abs(place.imag))) for place in places)
    return any(aside < 1.2 and ahead < 3.4 for aside, ahead in steps)


def _holes(tiles: Sequence[Sighting], taken: Sequence[Outline]) -> list[Find]:
    """The gaps in rows that one tile would just fill, upright or sideways."""
    holes = []
    for row in find_rows(tiles):
        for (left, right), gap in zip(pairwise(row.outlines), row.gaps, strict=True):
            start, end = left.point(1), right.point(-1)
            if _TILE_SIZED_GAP[0] < gap < _TILE_SIZED_GAP[1]:
                height = _SIDEWAYS_HEIGHT if gap > _SIDEWAYS_GAP else 1
                # A sideways tile is pushed against one edge of its row.
                for side in {height - 1, 1 - height}:
                    holes.append(
                        Outline((start + end) / 2 + side * left.down, (end - start) / 2, height * left.down)
                    )
    return [Find(Kind.FACE, hole, _UNSEEN) for hole in holes if not any(hole.holds(o.centre) for o in taken)]
