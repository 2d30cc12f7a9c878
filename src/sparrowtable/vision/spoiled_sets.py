"""Mends a claimed set of which one tile was misread, as happens when a standing hand hides half of it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from sparrowtable.vision.arrangements import set_made_by
from sparrowtable.vision.layout import Expected, description_of
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.roles import MOST_TILES, ROLES, opinion_of

_LIKELY = 0.5


def with_sets_mended(reading: Reading, expected: Expected) -> Reading:
    """Where three tiles lie as a set does and are none, one takes a next best name, as a question."""
    seen = list(reading.detections)
    opinion = opinion_of(description_of(reading, expected)[:MOST_TILES])
    chances = opinion.roles[:, ROLES.index(Role.CLAIMED)] * opinion.shown
    claimed = np.flatnonzero(chances[: len(seen)] > _LIKELY)
    for group in {tuple(claimed[opinion.same_set[n, claimed] > _LIKELY].tolist()) for n in claimed}:
        if len(group) == 3:
            for number, mended in zip(group, _as_a_set([seen[n] for n in group]), strict=True):
                seen[number] = mended
    return replace(reading, detections=tuple(seen))


def _as_a_set(three: Sequence[Detection]) -> Sequence[Detection]:
    if any(seen.tile is None for seen in three) or set_made_by([seen.tile for seen in three]):
        return three
    ways = {
        chance: [other.read_as(tile) if other is seen else other for other in three]
        for seen in three
        for tile, chance in seen.alternatives.items()
        if not (tile.is_joker or tile.is_bonus)
    }
    fitting = [chance for chance, way in ways.items() if set_made_by([seen.tile for seen in way])]
    return ways[max(fitting)] if fitting else three
