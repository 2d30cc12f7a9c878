"""Looks for a riichi stick in front of a river: a thin bar of one colour, with a dot in its middle."""

from enum import Enum, auto

import numpy as np

from sparrowtable.vision.outline import Picture, Points
from sparrowtable.vision.table.plane import Plane

_PIXELS, _REACH = 12, 7
"""The middle of the table is looked at with so many pixels to a tile's width, and so many tiles out."""
_ALONG = np.array([-1.15, -0.8, -0.5, 0.5, 0.8, 1.15])
_BEYOND = np.array([-2.1, 2.1])
_BESIDE, _NEAREST = 0.42j, 0.3
_ANGLES = np.exp(1j * np.linspace(-0.45, 0.45, 9))
_LEAST_CONTRAST, _FAINTEST_DOT = 28, 14
_PLAIN_DOT, _FAINTEST_EDGE, _EVEN = 70, 5, 5


class Stick(Enum):
    NONE = auto()
    FAINT = auto()
    """As one is on a pale cloth. The buttons of a pale hub may pass for that."""
    PLAIN = auto()


def stick_before(picture: Picture, plane: Plane, side: int, river: Points) -> Stick:
    """`river` has the outlines of that side's discards, in the order thrown."""
    tiles = plane.flat(river) * 1j**side
    river_at = float(np.median(tiles[:3, 0].imag))
    xs, ys = np.arange(-4 * _PIXELS, 4 * _PIXELS), np.arange(-_PIXELS, _REACH * _PIXELS)
    points = plane.points(np.asarray((xs + 1j * ys[:, None]) / _PIXELS * (-1j) ** side, complex))
    height, width = picture.shape[:2]
    patch = picture[points.imag.astype(int).clip(0, height - 1), points.real.astype(int).clip(0, width - 1)]

    def colours(places: np.ndarray) -> np.ndarray:
        rows = (np.rint(places.imag * _PIXELS).astype(int) - ys[0]).clip(0, len(ys) - 1)
        columns = (np.rint(places.real * _PIXELS).astype(int) - xs[0]).clip(0, len(xs) - 1)
        return np.asarray(patch[rows, columns], np.int16)

    depths = np.arange(max(_NEAREST, river_at - 3), min(river_at, _REACH) - 0.4, 1 / _PIXELS)
    middles = (np.arange(-1.75, 1.76, 1 / _PIXELS) + 1j * depths[:, None]).ravel()
    offsets = middles[:, None] - tiles[:, 0]
    middles = middles[((np.abs(offsets.real) > 0.8) | (np.abs(offsets.imag) > 1)).all(axis=1)]
    # Only a spot that differs from what lies on both sides of it can be the dot.
    spot = colours(middles)
    middles = middles[
        np.minimum(*(_apart(spot, colours(middles + step)) for step in (-0.3, 0.3))) > _FAINTEST_DOT
    ]
    centres, headings = np.repeat(middles, len(_ANGLES))[:, None], np.tile(_ANGLES, len(middles))[:, None]
    axis = centres + headings * _ALONG
    body = colours(axis)
    usual = body.mean(axis=1, keepdims=True)
    contrast = np.minimum(*(_apart(body, colours(axis + headings * step)) for step in (_BESIDE, -_BESIDE)))
    contrast, unevenness = np.sort(contrast, axis=1)[:, 1], _apart(body, usual).max(axis=1)
    dot = (colours(centres) - usual)[:, 0]
    is_white = usual[:, 0].min(axis=1) > 0.7 * usual[:, 0].max(axis=1)
    # A red dot on a white stick, or a white dot on a blue one.
    dot = np.where(
        is_white, np.minimum(-dot[:, 1], 2 * (dot[:, 0] - dot[:, 1])), dot[:, :2].min(axis=1) - _FAINTEST_DOT
    )
    ends = _apart(colours(centres + headings * _BEYOND), usual).min(axis=1)
    is_plain = (np.minimum(contrast, ends) > _LEAST_CONTRAST) & (unevenness < 0.4 * contrast)
    is_faint = (np.minimum(contrast, ends) > _FAINTEST_EDGE) & (dot > _PLAIN_DOT) & (unevenness < _EVEN)
    # The felt shows between two tiles' sides as a dot would, but it goes on to one side.
    stands_out = _apart(colours(centres + headings * (_BESIDE, -_BESIDE)), colours(centres)).min(axis=1)
    fits = (stands_out > _LEAST_CONTRAST) & (dot > np.maximum(_FAINTEST_DOT, 1.5 * unevenness))
    fits &= is_white | (usual[:, 0, 2] > 1.4 * usual[:, 0, 0])
    return Stick.PLAIN if (fits & is_plain).any() else Stick.FAINT if (fits & is_faint).any() else Stick.NONE


def _apart(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.asarray(np.abs(first - second).max(axis=-1))
