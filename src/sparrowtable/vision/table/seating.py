"""Says of every tile on a table whose it is, and what it is there for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sparrowtable.scoring import Meld, Tile
from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.arrangements import set_made_by
from sparrowtable.vision.close_calls import COPIES
from sparrowtable.vision.inference import Floats
from sparrowtable.vision.layout import Expected, description_of
from sparrowtable.vision.outline import Picture, Points, as_array
from sparrowtable.vision.proposal import Part, Role
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.roles import MOST_TILES, ROLES, opinion_of
from sparrowtable.vision.rows import find_rows
from sparrowtable.vision.table.plane import TILE_HEIGHT, Plane, squareness
from sparrowtable.vision.table.rivers import (
    Discard,
    find_middle,
    lie_round_the_middle,
    nearness_to_sides,
    riichi_tile,
    sort_into_rivers,
)
from sparrowtable.vision.table.sticks import Stick, stick_before

_USUAL_HAND = 14
_SQUARE_IN_RIVERS, _FEW = 0.55, 5
_TOUCHING, _NEXT_TILE, _HEAP_REACH, _NEAREST_HAND = 1.7, 2.9, 9.0, 7.0
_SIDE_BY_SIDE, _STRAYING = 1.25, 4.5
_SIDES_SHOW = 0.7
"""From further off the vertical, a tile's side fills a gap in a river just as a blank face would."""
_NOTHING = Reading(())


class Side(IntEnum):
    """The picture's bottom, right, top and left: the order of play."""

    NEAR = 0
    RIGHT = 1
    FAR = 2
    LEFT = 3


@dataclass(frozen=True)
class Seat:
    river: tuple[Detection, ...] = ()
    """In the order thrown."""
    riichi_tile: Detection | None = None
    own: Reading = _NOTHING
    """What lies open at its edge: sets, flowers, and the hand if that is laid down."""

    @cached_property
    def sets(self) -> tuple[Meld, ...]:
        """All that lies open is taken for sets, so this is for a seat whose hand still stands."""
        rows = find_rows([seen for seen in self.own.detections if not (seen.tile and seen.tile.is_bonus)])
        return tuple(meld for row in rows for meld in _sets_in(row.members))

    @property
    def bonus(self) -> tuple[Tile, ...]:
        return tuple(tile for tile in self.own.tiles if tile.is_bonus)


@dataclass(frozen=True)
class Table:
    plane: Plane
    """Its origin is the table's middle."""
    seats: tuple[Seat, ...]
    """By `Side`."""
    backs: int
    """How many tiles lie face down, a stack of the wall counting as one."""
    heap: tuple[Detection, ...] = ()
    """The discards that are in no river."""
    indicators: tuple[Detection, ...] = ()
    """Those on the wall."""

    @property
    def faces(self) -> int:
        return (
            len(self.heap) + len(self.indicators) + sum(len(s.river) + len(s.own.tiles) for s in self.seats)
        )

    def stick(self, side: Side, picture: Picture) -> Stick:
        river = as_array(seen.outline for seen in self.seats[side].river)
        return stick_before(picture, self.plane, side, river) if len(river) else Stick.NONE

    def turn_for(self, side: Side) -> complex:
        """What turns the picture so that this seat's tiles are upright."""
        own = self.seats[side].own.detections
        about = sum(seen.outline.centre for seen in own) / len(own) if own else complex(self.plane.points(0))
        rightwards = self.plane.step_at(about, (-1j) ** side)
        return abs(rightwards) / rightwards

    def upright(self, side: Side, shift: complex = 0) -> Reading:
        """The seat's own tiles, as its player sees them."""
        own, turn = self.seats[side].own, self.turn_for(side)
        sure, possible = (
            [replace(seen, outline=seen.outline.moved(turn, shift)) for seen in group]
            for group in (own.detections, own.possible)
        )
        return replace(
            own,
            detections=tuple(seen for row in find_rows(sure) for seen in row.members),
            possible=tuple(possible),
            cut_off=tuple(outline.moved(turn, shift) for outline in own.cut_off),
        )


def seat_the_tiles(reading: Reading, backs: Sequence[Detection], plane: Plane, frame: complex) -> Table:
    """`reading` has faces only, and `frame` is the picture's width and height."""
    pale, guess = _pale_backs(reading.detections, backs), complex(plane.places(frame / 2))
    faces = [seen for seen in reading.detections if seen not in pale][:MOST_TILES]
    dark, backs = backs, [*backs, *(Detection(seen.outline, None) for seen in pale)]
    if not faces:
        return Table(plane.centred_on(guess), (Seat(),) * len(Side), len(backs))
    flat, flat_backs = (plane.flat(as_array(seen.outline for seen in group)) for group in (faces, backs))
    is_indicator = _lie_on_a_wall(faces, flat, flat_backs)
    thrown = _chances_of_being_discards(faces)
    # To the network, a whole river can look like claimed sets.
    thrown = np.maximum(thrown, 0.8 * lie_round_the_middle(flat, thrown, guess)) * ~is_indicator
    are_square = squareness(flat).real @ thrown > _SQUARE_IN_RIVERS * thrown.sum()
    rivers: list[list[Discard]] = [[] for _ in Side]
    middle = find_middle(flat, thrown, guess)
    is_low = plane.tilt_at(complex(plane.points(middle))) > _SIDES_SHOW
    count, tiles = len(faces), [*faces, *(() if is_low else reading.possible)]
    thrown = _spread_to_neighbours(thrown, flat[:, 0] - middle) * ~is_indicator
    if thrown.sum() < _FEW or are_square:
        every = plane.centred_on(middle).flat(as_array(seen.outline for seen in tiles))
        are_faint = np.arange(len(tiles)) >= count
        rivers = sort_into_rivers(every, np.pad(thrown, (0, len(tiles) - count)), are_faint)
    has_rivers = any(rivers)
    plane = plane.centred_on(
        middle if has_rivers else (flat[:, 0] @ thrown + _FEW * guess) / (thrown.sum() + _FEW)
    )
    flat = plane.flat(as_array(seen.outline for seen in faces))
    is_placed = is_indicator | np.isin(range(count), [tile.number for river in rivers for tile in river])
    out = np.maximum(np.abs(flat[:, 0].real), np.abs(flat[:, 0].imag))
    is_heaped = ~is_placed & (out < np.where(thrown > 0.5, _HEAP_REACH, _NEAREST_HAND * (not has_rivers)))
    if not has_rivers:
        is_heaped |= ~is_placed & _stray_from_the_heap(faces, flat[:, 0], is_heaped)
    rest = [faces[number] for number in np.flatnonzero(~is_placed & ~is_heaped)]
    seats = [
        Seat(
            tuple(tiles[tile.number] for tile in river),
            tiles[sideways.number] if (sideways := riichi_tile(river)) else None,
            own,
        )
        for river, own in zip(rivers, _by_side(rest, backs, reading, plane), strict=True)
    ]
    heap, indicators = (tuple(faces[n] for n in np.flatnonzero(are)) for are in (is_heaped, is_indicator))
    return Table(plane, tuple(seats), len(backs), heap, indicators + _blank_indicator(pale, dark, indicators))


def _pale_backs(faces: Sequence[Detection], backs: Sequence[Detection]) -> list[Detection]:
    """A wall can pass for blank white dragons, but there are only four of those."""
    blanks = [seen for seen in faces if seen.tile is WHITE]
    rows = find_rows([*blanks, *backs]) if blanks else []
    walls = [row.members for row in rows if len(row.members) > COPIES]
    return [
        seen
        for wall in walls
        for seen in wall
        if seen.tile is WHITE and (seen.doubtful or len(blanks) > COPIES)
    ]


def _blank_indicator(
    pale: Sequence[Detection], dark: Sequence[Detection], indicators: Sequence[Detection]
) -> tuple[Detection, ...]:
    """The one pale back that stands out, if it lies beside the other indicators or there are none."""
    pale = [seen for seen in pale if any(seen.outline.holds(back.outline.centre, 3) for back in dark)] or pale
    plainest = [seen for seen in pale if not seen.doubtful] or pale
    if len(plainest) != 1:
        return ()
    [blank] = plainest
    if indicators and not any(blank.outline.holds(seen.outline.centre, 3) for seen in indicators):
        return ()
    return (replace(blank, doubtful=True),)


def _chances_of_being_discards(faces: Sequence[Detection]) -> Floats:
    opinion = opinion_of(description_of(Reading(tuple(faces)), Expected(_USUAL_HAND)))
    return opinion.roles[:, ROLES.index(Role.ELSEWHERE)]


def _spread_to_neighbours(thrown: Floats, places: Points) -> Floats:
    """A river's row can look like sets to the network. But it touches other discards, near the middle."""
    is_inside = np.maximum(np.abs(places.real), np.abs(places.imag)) < _HEAP_REACH
    touches = (np.abs(places - places[:, None]) < _TOUCHING) & is_inside[:, None]
    for _ in range(3):
        thrown = np.maximum(thrown, 0.8 * (touches * thrown).max(axis=1))
    return thrown


def _stray_from_the_heap(
    faces: Sequence[Detection], places: Points, is_heaped: NDArray[np.bool_]
) -> NDArray[np.bool_]:
    """A heap spreads as far as the hands, but their tiles lie side by side, or beside some that do."""
    apart = np.abs(places - places[:, None]) + np.diag(np.full(len(places), np.inf))
    is_in_a_row = (apart[:, ~is_heaped] < _SIDE_BY_SIDE).any(axis=1) & ~is_heaped
    to_a_row, to_the_heap = (apart[:, are].min(axis=1, initial=np.inf) for are in (is_in_a_row, is_heaped))
    return np.asarray((to_the_heap < to_a_row.clip(max=_STRAYING)) & ~is_in_a_row & ~_are_flowers(faces))


def _are_flowers(faces: Sequence[Detection]) -> NDArray[np.bool_]:
    return np.array([seen.tile is not None and seen.tile.is_bonus for seen in faces], bool)


def _lie_on_a_wall(faces: Sequence[Detection], flat: Points, backs: Points) -> NDArray[np.bool_]:
    """In line with more backs than a kong has, and beside one of them or beside another indicator."""
    widthwise = np.where(np.abs(flat[:, 1]) < np.abs(flat[:, 2]), flat[:, 1], flat[:, 2])[:, None]

    def distances_in_line(others: Points) -> Floats:
        offsets = (others[:, 0] - flat[:, :1]) * np.abs(widthwise) / widthwise
        return np.where(np.abs(offsets.imag) < 0.8 * TILE_HEIGHT, np.abs(offsets.real), np.inf)

    to_backs, to_faces = distances_in_line(backs), distances_in_line(flat)
    kinds = np.array([seen.tile.kind for seen in faces if seen.tile is not None])
    is_paired = ((to_faces < 3.5) & (kinds == kinds[:, None])).sum(axis=1) > 1
    near_backs, near_faces = (to_backs < 5.5).sum(axis=1), (to_faces < 5.5).sum(axis=1)
    is_outnumbered = near_backs > np.where(is_paired, 2 * near_faces - 1, near_faces - 1).clip(3)
    # The finder misses some of a wall's backs, where they are dark and touch.
    is_alone = (near_faces == 1) & (to_backs < 1.6).any(axis=1) & (near_backs != 3)
    is_flanked = (near_faces == 1) & ((to_backs < 1.6).sum(axis=1) > 1)
    is_by_a_back = (to_backs < 2.6).any(axis=1)
    is_one_of_two = is_by_a_back & (near_faces == 2) & ~is_paired
    is_in_a_block = ((np.abs(flat[:, 0] - flat[:, :1]) < _TOUCHING) & np.isinf(to_faces)).any(axis=1)
    is_on_one = (is_by_a_back & is_outnumbered) | ((is_alone | is_flanked | is_one_of_two) & ~is_in_a_block)
    return np.asarray(is_on_one & ~_are_flowers(faces))


def _by_side(
    faces: Sequence[Detection], backs: Sequence[Detection], reading: Reading, plane: Plane
) -> list[Reading]:
    """In a corner, the way that a row runs and its tiles face tells whose it is."""
    rows = [row.members for row in find_rows([*faces, *backs])]
    in_kongs = [seen for row in rows if _may_hold_a_kong(row) for seen in row if seen.tile is None]
    tiles = [*faces, *in_kongs, *reading.possible]
    flat = plane.flat(as_array(seen.outline for seen in tiles))
    offsets = flat[:, :1] - flat[:, 0]
    is_beside = np.abs(offsets) < _NEXT_TILE
    runs_across = ((offsets**2).real * (np.abs(offsets) < _SIDE_BY_SIDE)).sum(axis=1)
    nearness = nearness_to_sides(flat, 6) + runs_across[:, None] * (1, -1, 1, -1)
    sides = (is_beside @ (is_beside @ nearness)).argmax(axis=1)
    first_possible = len(faces) + len(in_kongs)
    # A claimed set of blank white dragons may be all faint, and lie by itself.
    is_blank = np.array([seen.tile is WHITE for seen in tiles], bool)
    is_in_a_blank_set = is_blank & np.isin(is_beside @ is_blank.astype(int), range(2, COPIES + 1))
    is_wanted = is_beside[:, :first_possible].any(axis=1) | is_in_a_blank_set | _are_flowers(tiles)
    readings = []
    for side in Side:
        own = np.flatnonzero((sides == side) & is_wanted)
        detections, possible = (
            tuple(tiles[n] for n in part) for part in np.split(own, [(own < first_possible).sum()])
        )
        readings.append(replace(reading, detections=detections, possible=possible))
    return readings


def _may_hold_a_kong(row: Sequence[Detection]) -> bool:
    backs = sum(seen.tile is None for seen in row)
    return backs <= 4 * (len(row) >= 4) or backs <= len(row) - backs


def _sets_in(row: Sequence[Detection]) -> list[Meld]:
    """Those that use the most of the row."""
    best: list[list[Meld]] = [[]]
    for end in range(1, len(row) + 1):
        ways = [best[-1]]
        for start in (start for start in (end - 3, end - 4) if start >= 0):
            role = set_made_by([seen.tile for seen in row[start:end]])
            if role and (tiles := Part(role, tuple(row[start:end])).tiles):
                meld = Meld(tuple(sorted(tiles, key=lambda tile: tile.kind)), role is Role.CONCEALED_KONG)
                ways.append([*best[start], meld])
        best.append(max(ways, key=lambda melds: sum(len(meld.tiles) for meld in melds)))
    return best[-1]
