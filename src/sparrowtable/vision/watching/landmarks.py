"""What the shapes of the tiles in a picture tell of the camera, before any of them is named."""

import math
from collections.abc import Sequence

import numpy as np

from sparrowtable.vision.finder import STRONG, Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Points, as_array
from sparrowtable.vision.table.plane import Plane, areas

FEW_FACES = 12

_ENOUGH_FOR_A_PLANE = 20
_PLAIN, _FAINT = 0.68, 0.35
"""The finder takes a cloth's pattern or a standing tile's top for a tile, but seldom for a plain one."""
_STEEPEST = math.radians(33)
"""From further off the vertical, a standing face has the shape of a lying one."""
_SLIVER, _MOST_PERSPECTIVE, _MOST = 0.57, 2.0, 0.65
_NARROWEST_TABLE, _NARROWEST_RIVERS = 13, 9


class Landmarks:
    """The plainest finds."""

    def __init__(self, finds: Sequence[Find]) -> None:
        plain, strong, faint = (
            [f for f in finds if f.strength > least] for least in (_PLAIN, STRONG, _FAINT)
        )
        chosen = next((group for group in (plain, strong) if len(group) > 1.5 * _ENOUGH_FOR_A_PLANE), faint)
        self._every = as_array(find.outline for find in chosen)
        self._faces = as_array(find.outline for find in plain if find.kind is Kind.FACE)
        self.squat = _without_slivers(self._every)

    @property
    def are_enough(self) -> bool:
        return len(self.squat) >= _ENOUGH_FOR_A_PLANE

    @property
    def are_many(self) -> bool:
        return len(self._every) > 2 * _ENOUGH_FOR_A_PLANE

    @property
    def usual_size(self) -> float | None:
        return math.sqrt(np.median(areas(self.squat))) if self.are_enough else None

    def are_walls_on(self, plane: Plane) -> bool:
        fit = plane.lie_flat(self.squat)
        return len(self._faces) < FEW_FACES and bool(fit.sum() > _MOST * max(len(fit), FEW_FACES))

    def are_seen_from_above(self, plane: Plane, *, were_before: bool) -> bool:
        """From a seat, the standing hand may be taken for the plane.

        But it is one row, and much the nearest, and then the discards seem to stand.
        """
        places, middle = plane.places(self.squat[:, 0]), complex(self.squat[:, 0].mean())
        spread = np.ptp(np.percentile([places.real, places.imag], (4, 96), axis=1), axis=0)
        smallest, largest = np.sqrt(np.percentile(areas(self.squat), (10, 90)))
        # Late in a hand, little may be left but the rivers. They are enough if all their tiles look one size.
        narrowest = min(_NARROWEST_TABLE / (1 + were_before), _NARROWEST_RIVERS * largest / smallest)
        return bool(
            spread.min() > narrowest
            and largest < _MOST_PERSPECTIVE * smallest
            and (~plane.lie_flat(self._faces)).sum() <= max((1 - _MOST) * len(self._faces), FEW_FACES)
            and max(plane.tilt_at(middle), plane.squared_by(self._every[:, 0]).tilt_at(middle)) < _STEEPEST
        )


def _without_slivers(outlines: Points) -> Points:
    """Those are the sides of standing tiles."""
    if not len(outlines):
        return outlines
    sides, sizes = np.sort(np.abs(outlines[:, 1:])), areas(outlines)
    is_squat = (sides[:, 0] > _SLIVER * sides[:, 1]) & (sizes > 0.65 * np.percentile(sizes, 70))
    return np.asarray(outlines[is_squat])
