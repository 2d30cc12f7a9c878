"""Where a face lies in a picture. Points and directions are complex numbers: x + yj, with y downwards."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
"""Rows of RGB pixels."""
Points = NDArray[np.complex128]

CROP_SIDE = 64
CROP_MARGIN = 1.25
SLIP_LENGTH = 6


def cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def dot(first: complex, second: complex) -> float:
    return first.real * second.real + first.imag * second.imag


@dataclass(frozen=True, slots=True)
class Outline:
    """A parallelogram: its centre, and the steps from there to the middles of two neighbouring edges.

    `down` is clockwise of `across`, so that a straightened face is never mirrored.
    """

    centre: complex
    across: complex
    down: complex

    @classmethod
    def of_box(cls, left: float, top: float, right: float, bottom: float) -> Outline:
        return cls(complex(left + right, top + bottom) / 2, (right - left) / 2 + 0j, (bottom - top) / 2 * 1j)

    @property
    def corners(self) -> tuple[complex, ...]:
        return tuple(self.point(place) for place in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j))

    @property
    def box(self) -> tuple[float, float, float, float]:
        across, down = self.across, self.down
        reach = complex(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag))
        first, last = self.centre - reach, self.centre + reach
        return first.real, first.imag, last.real, last.imag

    @property
    def size(self) -> float:
        """The side of a square of the same area."""
        return 2 * math.sqrt(abs(cross(self.across, self.down)))

    def point(self, place: complex) -> complex:
        """The picture's point for a place on the face, whose edges are at ±1 and ±1j."""
        return self.centre + place.real * self.across + place.imag * self.down

    def place(self, point: complex) -> complex:
        """The inverse of `point`."""
        offset = point - self.centre
        return complex(cross(offset, self.down), cross(self.across, offset)) / cross(self.across, self.down)

    def holds(self, point: complex, margin: float = 1.0) -> bool:
        place = self.place(point)
        return max(abs(place.real), abs(place.imag)) < margin

    def reach(self, direction: complex) -> float:
        """How far the face extends from its centre along a unit direction."""
        return abs(dot(self.across, direction)) + abs(dot(self.down, direction))

    def extent_of(self, other: Outline) -> complex:
        """How far another face extends from its own centre, measured as places on this one are."""
        across, down = (self.place(self.centre + step) for step in (other.across, other.down))
        return complex(abs(across.real) + abs(down.real), abs(across.imag) + abs(down.imag))

    def slip_to(self, other: Outline) -> list[float]:
        """How far the other's centre and steps are from this one's, measured as places on this one are."""
        changes = other.centre - self.centre, other.across - self.across, other.down - self.down
        places = (self.place(self.centre + change) for change in changes)
        return [part for place in places for part in (place.real, place.imag)]

    def slipped(self, slip: Sequence[float]) -> Outline:
        """The inverse of `slip_to`."""
        centre, across, down = (
            x * self.across + y * self.down for x, y in zip(slip[::2], slip[1::2], strict=True)
        )
        return Outline(self.centre + centre, self.across + across, self.down + down)

    def turned(self, quarters: int = 1) -> Outline:
        """The same parallelogram, starting from another edge."""
        across, down = self.across, self.down
        for _ in range(quarters % 4):
            across, down = down, -across
        return Outline(self.centre, across, down)

    def moved(self, factor: complex, shift: complex = 0) -> Outline:
        """Scaled and rotated about the picture's origin, then shifted."""
        return Outline(self.centre * factor + shift, self.across * factor, self.down * factor)

    def share_inside(self, width: float, height: float) -> float:
        """The part of the face that is within a picture of this size."""
        left, top, right, bottom = self.box
        if left >= 0 and top >= 0 and right <= width and bottom <= height:
            return 1.0
        face = np.array([(corner.real, corner.imag) for corner in self.corners], np.float32)
        frame = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
        return float(cv2.intersectConvexConvex(face, frame)[0]) / self.size**2


def as_array(outlines: Iterable[Outline]) -> Points:
    """A row for each: its centre, and its steps across and down."""
    return np.array([(each.centre, each.across, each.down) for each in outlines], complex).reshape(-1, 3)


def how_far_out(outlines: Iterable[Outline], others: Iterable[Outline]) -> NDArray[np.float64]:
    """For each outline, a row of the least margin at which it `holds` the centre of each other."""
    centre, across, down = as_array(outlines).T[..., None]
    offsets = (as_array(others)[:, 0] - centre).conj()
    reach = np.maximum(np.abs((offsets * down).imag), np.abs((offsets * across).imag))
    return np.asarray(reach / np.abs((across.conj() * down).imag))


def first_of_each(clashes: NDArray[np.bool_]) -> list[int]:
    """Of things in order of merit, those that clash with none that was kept before them."""
    kept, is_beaten = [], np.zeros(len(clashes), bool)
    for number, row in enumerate(clashes):
        if not is_beaten[number]:
            kept.append(number)
            is_beaten |= row
    return kept


def straighten(picture: Picture, outline: Outline, border: int = cv2.BORDER_REPLICATE) -> Picture:
    """The face as a square, with a margin of its surroundings."""
    oversampling = max(1, round(outline.size * CROP_MARGIN / CROP_SIDE))
    side = CROP_SIDE * oversampling
    across, down = (step * 2 * CROP_MARGIN / side for step in (outline.across, outline.down))
    # OpenCV puts whole coordinates at pixels' centres; outlines put them at pixels' corners.
    origin = outline.centre - (across + down) * (side - 1) / 2 - (0.5 + 0.5j)
    to_picture = np.array([[across.real, down.real, origin.real], [across.imag, down.imag, origin.imag]])
    # Samples that are going to be averaged need no blending of their own, which takes thrice the time.
    flags = (cv2.INTER_NEAREST if oversampling > 1 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, to_picture, (side, side), flags=flags, borderMode=border)
    return scaled(np.asarray(crop, np.uint8), CROP_SIDE, CROP_SIDE)


def resized(picture: NDArray[np.generic], width: int, height: int) -> Picture:
    shrinking = width < picture.shape[1]
    method = cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR
    return np.asarray(
        cv2.resize(np.asarray(picture, np.uint8), (width, height), interpolation=method), np.uint8
    )


def scaled(picture: Picture, width: int, height: int) -> Picture:
    """Halving is far quicker than averaging by any other factor, and what is left to do is then slight."""
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        half_height, half_width = picture.shape[0] // 2, picture.shape[1] // 2
        picture = resized(picture[: 2 * half_height, : 2 * half_width], half_width, half_height)
    return np.asarray(cv2.resize(picture, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)
