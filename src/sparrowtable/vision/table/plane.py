"""The table's plane, from the tiles alone: they are all one size, and most lie square to its edges."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import Points

TILE_HEIGHT = 1.35
"""In tile widths, which are the unit of the plane."""

_SMALLEST_LYING, _LARGEST_LYING, _MOST_SKEW = 0.68, 2.5, 0.3
_ENOUGH_FOR_A_PITCH = 6
_STRETCHES = np.array(
    [0, *(r / 50 * np.exp(2j * np.pi * n / (6 + 2 * r)) for r in range(1, 25) for n in range(6 + 2 * r))]
)


@dataclass(frozen=True, eq=False)
class Plane:
    """Its y runs towards the side of the table that is nearest to the picture's bottom."""

    matrix: Floats
    """Takes the picture's points to the table's."""

    @staticmethod
    def of(outlines: Points, like: Plane | None = None) -> Plane:
        """`outlines` is as `as_array` gives it. The sides keep the names that they have in a `like` plane."""
        middle = complex(np.median(outlines[:, 0].real), np.median(outlines[:, 0].imag))
        plane = Plane(_linear(1, 0, -middle))
        plane = plane._then(_without_perspective(plane.flat(outlines)))
        plane = plane._then(_without_stretch(plane.flat(outlines)))
        flat = plane.flat(outlines)
        scale = math.sqrt(TILE_HEIGHT / np.median(areas(flat)))
        plane = plane._then(_linear(scale * np.exp(-1j * np.angle(squareness(flat).sum()) / 4)))
        rightwards = like.step_at(middle, 1) if like else 1
        quarters = max(range(4), key=lambda n: math.cos(np.angle(plane.step_at(middle, 1j**n) / rightwards)))
        return plane._then(_linear((-1j) ** quarters))

    @staticmethod
    def from_above() -> Plane:
        """For a picture with no tile to go by."""
        return Plane(np.eye(3))

    def _then(self, matrix: Floats) -> Plane:
        return Plane(matrix @ self.matrix)

    def squared_by(self, points: Points) -> Plane:
        """Corrected so that the rows of these tiles cross squarely, and have one pitch either way.

        The finder makes a slanted face a little less slanted than it is, but it places the centre truly.
        """
        places = self.places(points)
        offsets = places - places[:, None] + np.diag(np.full(len(places), np.inf))
        steps = offsets[np.arange(len(places)), np.abs(offsets).argmin(axis=1)]
        pitches = []
        for axis in (1, 1j):
            along = steps / axis * np.sign((steps / axis).real)
            along = along[(np.abs(np.angle(along)) < 0.4) & (np.abs(along) > 0.6) & (np.abs(along) < 1.25)]
            if len(along) < _ENOUGH_FOR_A_PITCH:
                return self
            pitches.append(axis * complex(np.median(along.real), np.median(along.imag)))
        x, y = np.array(pitches) / math.sqrt(abs((pitches[0].conjugate() * pitches[1]).imag))
        return self._then(np.linalg.inv([(x.real, y.real, 0), (x.imag, y.imag, 0), (0, 0, 1)]))

    def centred_on(self, place: complex) -> Plane:
        return self._then(_linear(1, 0, -place))

    def places(self, points: Points | complex) -> Points:
        return _mapped(self.matrix, points)

    def points(self, places: Points | complex) -> Points:
        return _mapped(np.linalg.inv(self.matrix), places)

    def step_at(self, point: complex, step: complex) -> complex:
        """What a step on the table comes to, at that point of the picture."""
        return complex(self.points(self.places(point) + step) - point)

    def flat(self, outlines: Points) -> Points:
        centres = self.places(outlines[:, :1])
        return np.hstack([centres, self.places(outlines[:, :1] + outlines[:, 1:]) - centres])

    def tilt_at(self, point: complex) -> float:
        """How far the line of sight is from the vertical, in radians."""
        across, down = self.step_at(point, 1), self.step_at(point, 1j)
        spin, skew = abs(across - 1j * down), abs(across + 1j * down)
        return math.acos(abs(spin - skew) / (spin + skew))

    def lie_flat(self, outlines: Points, *, rough: bool = False) -> NDArray[np.bool_]:
        """From above, the face of a standing tile is a sliver."""
        flat = self.flat(outlines)
        shares = areas(flat) / TILE_HEIGHT
        skew = np.abs(np.cos(np.angle(flat[:, 1] / flat[:, 2])))
        return np.asarray(
            (shares > _SMALLEST_LYING) & (shares < _LARGEST_LYING) & (skew < _MOST_SKEW * (1 + rough))
        )


def areas(outlines: Points) -> Floats:
    return np.asarray(4 * np.abs((outlines[:, 1].conj() * outlines[:, 2]).imag))


def squareness(flat: Points) -> Points:
    """Of unit length: 1 for a tile that lies square to the table, whichever way, and -1 for one at 45°."""
    spins = flat[:, 1] - 1j * flat[:, 2]
    return np.asarray((spins / np.abs(spins)) ** 4)


def uprightness(flat: Points) -> Floats:
    """About 1 for a tile that is upright to the near and far seats, and -1 for one upright to the others."""
    lengthwise = -(flat[:, 1] ** 2 + flat[:, 2] ** 2).real / np.abs(flat[:, 1] * flat[:, 2])
    return np.asarray((lengthwise / (TILE_HEIGHT - 1 / TILE_HEIGHT)).clip(-1, 1))


def _without_perspective(outlines: Points) -> Floats:
    """Areas fall as the cube of the distance, and the distance's inverse is linear across the picture."""
    sizes = areas(outlines)
    nearness, unit = np.cbrt(sizes / np.median(sizes)), 10 * math.sqrt(np.median(sizes))
    terms = np.column_stack([outlines[:, 0].real / unit, outlines[:, 0].imag / unit, np.ones(len(sizes))])
    fit = np.array([0.0, 0, 1])
    for tolerance in (0.15, 0.08, 0.05, 0.04):
        trusted = terms.T / (1 + ((nearness - terms @ fit) / tolerance) ** 2) ** 2
        fit = np.linalg.solve(trusted @ terms + np.diag([0.2, 0.05, 1e-9]), trusted @ nearness)
    return np.array([(1, 0, 0), (0, 1, 0), (fit[0] / unit, fit[1] / unit, fit[2])])


def _without_stretch(outlines: Points) -> Floats:
    """Of the maps z + k conj(z), the one that makes the most faces into rectangles of a tile's shape."""
    across, down = (step + _STRETCHES[:, None] * step.conj() for step in outlines.T[1:])
    shape = np.log(down / across / 1j)
    errors = (np.abs(shape.real) - math.log(TILE_HEIGHT)) ** 2 + shape.imag**2
    # Where all the tiles lie one way, two maps fit. A camera looks down the picture, and not across it.
    oddness = np.abs(_STRETCHES) + 2 * np.abs(_STRETCHES + np.abs(_STRETCHES))
    costs = np.log1p(errors / 0.02).sum(axis=1) + (1 + 0.1 * len(outlines)) * oddness
    return _linear(1, _STRETCHES[costs.argmin()])


def _linear(spin: complex, skew: complex = 0, shift: complex = 0) -> Floats:
    x, y = complex(spin + skew), 1j * (spin - skew)
    return np.array([(x.real, y.real, shift.real), (x.imag, y.imag, shift.imag), (0, 0, 1)])


def _mapped(matrix: Floats, points: Points | complex) -> Points:
    x, y, weight = (a * np.real(points) + b * np.imag(points) + c for a, b, c in matrix)
    return np.asarray((x + 1j * y) / weight)
