"""Sorts discards into four rivers, each in the order thrown: rows of six, which grow away from the middle.

Places are in tile widths from the table's middle. Multiplying by `1j ** side` brings a side to the bottom.
"""

import functools
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sparrowtable.vision.inference import Floats
from sparrowtable.vision.outline import Points
from sparrowtable.vision.table.plane import TILE_HEIGHT, squareness, uprightness

SIDES = range(4)
_ROW, _HUB, _SECOND_ROW, _FURTHEST = 6, 2.0, 6.5, 10.0
_STEP, _LONGEST_LINK, _MOST_DRIFT = 0.5, 3.4, 0.75
_SIDEWAYS, _ROOM_FOR_SIDEWAYS = -0.15, 1.09

# What counts against a river, in units of about one tile that is out of place.
_STRAY, _FIRST_SIDEWAYS, _MORE_SIDEWAYS = 3.0, 0.6, 2.2
_HOLE, _UNTIDIEST = 0.3, 0.8


class Discard(NamedTuple):
    number: int
    x: float
    y: float
    is_sideways: bool

    @property
    def width(self) -> float:
        return TILE_HEIGHT if self.is_sideways else 1


def find_middle(flat: Points, thrown: Floats, guess: complex) -> complex:
    """The point that the rivers lie round. `thrown` is each tile's chance of being a discard."""
    places, upright = flat[:, 0], uprightness(flat)
    about = (places * thrown).sum() / thrown.sum() if thrown.sum() > 1 else guess
    steps = np.arange(-7, 7.1, _STEP)
    middles = (about + steps + 1j * steps[:, None]).ravel()
    offsets = places - middles[:, None]
    x, y = np.abs(offsets.real), np.abs(offsets.imag)
    aside, out = np.where(upright > 0, x, y), np.where(upright > 0, y, x)
    misfit = (aside - 2.5).clip(0) + 1.5 * (_HUB + 1 - out).clip(0) + 0.3 * (out - 7).clip(0)
    crowding = 0.3 * (_FURTHEST - np.maximum(x, y)).clip(0, 4)
    costs = misfit.clip(0, 2) @ thrown + crowding @ (1 - thrown) + 0.15 * np.abs(middles - guess)
    weights = np.exp(2 * (costs.min() - costs))
    return complex(middles @ weights / weights.sum())


def lie_round_the_middle(flat: Points, thrown: Floats, guess: complex) -> NDArray[np.bool_]:
    """The tiles of the rivers' inner rows, told by their places alone. None, unless three sides have some."""
    moved = flat - (find_middle(flat, np.maximum(thrown, 0.4), guess), 0, 0)
    sides = nearness_to_sides(moved, 2.5).argmax(axis=1)
    places = moved[:, 0] * 1j**sides
    is_inner = (np.abs(places.real) < _ROW / 2 + 1) & (places.imag > _HUB) & (places.imag < _SECOND_ROW)
    return np.asarray(is_inner & ((np.bincount(sides[is_inner]) > 1).sum() >= 3))


def nearness_to_sides(flat: Points, for_facing: float) -> Floats:
    """For each tile and side: how far out it lies that way, and more if it is upright to that side."""
    outwards = (flat[:, :1] * 1j ** np.arange(4)).imag
    return np.asarray(outwards + for_facing / 2 * uprightness(flat)[:, None] * (1, -1, 1, -1))


def sort_into_rivers(flat: Points, thrown: Floats, are_faint: NDArray[np.bool_]) -> list[list[Discard]]:
    """Tiles that lie where two rivers meet, or apart, are moved for as long as that makes the rivers tidier.

    What is too faint to count as a tile is taken only to fill a hole. The rivers are empty if it is a heap.
    """
    seen_from = [_as_seen_from(side, flat, thrown) for side in SIDES]
    nearness = nearness_to_sides(flat, 2.5)
    is_near = np.maximum(np.abs(flat[:, 0].real), np.abs(flat[:, 0].imag)) < _FURTHEST + 2
    tiles = np.flatnonzero(is_near & ((thrown > 0.02) | are_faint)).tolist()
    sides: dict[int, int | None] = {n: int(nearness[n].argmax()) if thrown[n] > 0.3 else None for n in tiles}
    rivers = [frozenset(n for n in tiles if sides[n] == side) for side in SIDES]
    rows = functools.cache(lambda side, members: _rows(seen_from[side][n] for n in members))
    untidiness = functools.cache(lambda side, members: _untidiness(rows(side, members)))

    def cost_of_joining(tile: int, side: int | None) -> float:
        if side is None:
            return -_HOLE if are_faint[tile] else _STRAY * min(1, 0.2 + float(thrown[tile]))
        return untidiness(side, rivers[side] | {tile}) - untidiness(side, rivers[side] - {tile})

    def is_settled(tile: int, side: int | None) -> bool:
        """Amid a row, it is not worth the time."""
        return side is not None and any(
            tile in (t.number for t in row[1:-1]) for row in rows(side, rivers[side])
        )

    for _ in range(3):
        before = dict(sides)
        for tile in (tile for tile in tiles if not is_settled(tile, sides[tile])):
            others = [side for side in SIDES if nearness[tile, side] > nearness[tile].max() - 3.5]
            sides[tile] = min([sides[tile], *others, None], key=functools.partial(cost_of_joining, tile))
            rivers = [
                river | {tile} if sides[tile] == n else river - {tile} for n, river in enumerate(rivers)
            ]
        if sides == before:
            break
    count = sum(map(len, rivers))
    if sum(map(untidiness, SIDES, rivers)) > _UNTIDIEST * (count + _ROW):
        return [[] for _ in SIDES]
    return [[tile for row in _unbroken(rows(side, rivers[side])) for tile in row] for side in SIDES]


def _unbroken(rows: list[list[Discard]]) -> list[list[Discard]]:
    """Rows that lie far out, or apart from a short row and out of line with it, are no discards."""
    for number, (inner, outer) in enumerate(pairwise(rows), 1):
        is_apart = _level(outer) - _level(inner) > 1.4 * TILE_HEIGHT and abs(outer[0].x - inner[0].x) > 1.5
        if (is_apart and 1 < len(inner) < _ROW) or _level(outer) - _level(inner) > 2.6 * TILE_HEIGHT:
            return rows[:number]
    return rows


def riichi_tile(river: Sequence[Discard]) -> Discard | None:
    """The first that lies sideways, and has the room of one between its neighbours."""
    for number, tile in enumerate(river):
        beside = [
            other for other in river[max(0, number - 1) : number + 2] if abs(other.y - tile.y) < _MOST_DRIFT
        ]
        if tile.is_sideways and beside[-1].x - beside[0].x >= _ROOM_FOR_SIDEWAYS * (len(beside) - 1):
            return tile
    return None


def _as_seen_from(side: int, flat: Points, thrown: Floats) -> list[Discard]:
    """Turned a little more if that side's river is crooked."""
    turned = flat * 1j**side
    is_own = (nearness_to_sides(flat, 2.5).argmax(axis=1) == side) * thrown
    turned = turned * np.exp(-1j * np.angle((is_own * squareness(turned)).sum() + 1) / 4)
    return [
        Discard(number, place.real, place.imag, upright < _SIDEWAYS)
        for number, (place, upright) in enumerate(
            zip(turned[:, 0].tolist(), uprightness(turned).tolist(), strict=True)
        )
    ]


def _rows(river: Iterable[Discard]) -> list[list[Discard]]:
    """From the left, each tile joins the row whose end it continues best."""
    rows: list[list[Discard]] = []
    for tile in sorted(river, key=lambda tile: tile.x):
        open_rows = [row for row in rows if tile.x - row[-1].x > 0.55 and _drift(row, tile) < _MOST_DRIFT]
        if open_rows:
            min(open_rows, key=lambda row: _drift(row, tile) + 0.2 * (tile.x - row[-1].x)).append(tile)
        else:
            rows.append([tile])
    return sorted(rows, key=_level)


def _level(row: Sequence[Discard]) -> float:
    return sum(tile.y for tile in row[:3]) / len(row[:3])


def _drift(row: Sequence[Discard], tile: Discard) -> float:
    return abs(tile.y - (row[-1].y + row[max(0, len(row) - 2)].y) / 2)


def _untidiness(rows: Sequence[Sequence[Discard]]) -> float:
    if not rows:
        return 0
    sideways = sum(tile.is_sideways for row in rows for tile in row)
    cost = _FIRST_SIDEWAYS * min(sideways, 1) + _MORE_SIDEWAYS * max(0, sideways - 1)
    cost += 0.3 * max(0, abs(rows[0][0].x + 2.5) - 1.5) + max(
        0, _HUB - _level(rows[0]), _level(rows[0]) - 6.5
    )
    for row in rows:
        for left, right in pairwise(row):
            gap = right.x - left.x - (left.width + right.width) / 2
            cost += abs(right.y - left.y) + (0.6 if right.x - left.x < _LONGEST_LINK else 1.2) * abs(gap)
    for inner, outer in pairwise(rows):
        cost += min(2, 0.8 * abs(len(inner) - _ROW)) + min(1.5, 0.5 * abs(outer[0].x - inner[0].x))
        cost += 1.2 * max(0, abs(_level(outer) - _level(inner) - TILE_HEIGHT) - 0.25)
    return cost + 0.8 * max(0, len(rows[-1]) - _ROW) * (len(rows) < 3)
