"""Keeps track of the tiles that lie on a table, by reading only what has changed.

A tile is named only once its shape has shown that it lies flat, so a standing hand is never read.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial

import numpy as np

from sparrowtable.scoring import Tile
from sparrowtable.vision.finder import Find
from sparrowtable.vision.finder_maps import Kind
from sparrowtable.vision.outline import Picture, as_array, how_far_out
from sparrowtable.vision.reader import TileReader, backs_among
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.table.box import with_no_flower_twice, within_the_box
from sparrowtable.vision.table.plane import Plane
from sparrowtable.vision.table.seating import Table, seat_the_tiles
from sparrowtable.vision.watching.changes import Blocks, Changes, patches, widened
from sparrowtable.vision.watching.landmarks import FEW_FACES, Landmarks

_TILES_ACROSS, _WIDEST_TABLE, _SMALLEST_SIZE = 31, 23, 20
_MOST_IN_PATCHES, _RETRY_SECONDS = 0.45, 2.0
_BESIDE, _NEARLY = 1.25, 1.07


class View(Enum):
    """What the camera has to go on."""

    NO_TABLE = auto()
    TOO_LOW = auto()
    TOO_FAR = auto()
    GOOD = auto()


class Tracker:
    def __init__(self, reader: TileReader, in_play: Mapping[Tile, int]) -> None:
        self.view = View.NO_TABLE
        self._faces: list[Detection] = []
        self._backs: list[Detection] = []
        self._possible: list[Detection] = []
        self._reader, self._in_play = reader, in_play
        self._changes: Changes | None = None
        self._plane = Plane.from_above()
        self._tile_size, self._surveyed_at, self._faces_surveyed = 0.0, -math.inf, 0

    def see(self, picture: Picture, time: float) -> Table | None:
        """Gives the table, if anything on it was read anew."""
        if self._changes is None or self._changes.shape != picture.shape[:2]:
            self._changes, self._plane, self.view = Changes(picture), Plane.from_above(), View.NO_TABLE
        changes = self._changes
        due = changes.settled(picture, time)
        if not due.any():
            return None
        if self.view is not View.GOOD and time < self._surveyed_at + _RETRY_SECONDS:
            changes.put_off(due)
            return None
        on_the_table = self._on_the_table(changes)
        parts = list(patches(widened(due & on_the_table, 1)))
        boxes = [changes.box_of(widened(part, 2)) for part in parts]
        area = sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
        had_tiles = bool(self._faces)
        # Faces give a truer plane than walls do.
        has_grown = len(self._faces) > FEW_FACES + 2 * self._faces_surveyed
        if self.view is not View.GOOD or has_grown or area > _MOST_IN_PATCHES * min(changes.shape) ** 2:
            self._read_everything(picture)
            self._surveyed_at, self._faces_surveyed = time, len(self._faces)
            changes.put_off(changes.is_moving)
        else:
            for part in parts:
                self._read_part(picture, changes, part)
            self._faces_surveyed = min(self._faces_surveyed, len(self._faces))
        if not (parts and (self.view is View.GOOD or had_tiles)):
            return None
        reading = Reading(with_no_flower_twice(self._faces, self._in_play), possible=tuple(self._possible))
        return seat_the_tiles(reading, self._backs, self._plane, complex(*picture.shape[1::-1]))

    def is_busy_about(self, tiles: Sequence[Detection]) -> bool:
        """Whether something moves near them, or has yet to be read."""
        changes, centres = self._changes, as_array(seen.outline for seen in tiles)[:, 0]
        return changes is None or bool(changes.hold(widened(changes.is_busy, 2), centres).any())

    def _on_the_table(self, changes: Changes) -> Blocks:
        if self.view is not View.GOOD:
            return np.ones(changes.centres.shape, bool)
        places = self._plane.places(changes.centres)
        return np.asarray(np.maximum(np.abs(places.real), np.abs(places.imag)) < _WIDEST_TABLE)

    def _read_everything(self, picture: Picture) -> None:
        if self.view is not View.GOOD:
            self._tile_size = min(picture.shape[:2]) / _TILES_ACROSS
        finds = self._reader.find(picture, self._tile_size)
        size = Landmarks(finds).usual_size or self._tile_size
        if not 0.8 < size / self._tile_size < 1.25:
            self._tile_size = max(size, _SMALLEST_SIZE)
            finds = self._reader.find(picture, self._tile_size)
        self._faces, self._backs, self._possible = [], [], []
        self.view = self._take_bearings(picture, Landmarks(finds), size)
        if self.view is View.GOOD:
            self._faces, self._backs, self._possible = self._name(picture, finds, 0)

    def _take_bearings(self, picture: Picture, landmarks: Landmarks, size: float) -> View:
        """Walls alone give a poor plane, so the last deal's is kept for as long as they fit it."""
        was_good = self.view is View.GOOD
        if was_good and landmarks.are_walls_on(self._plane):
            return View.GOOD
        if not landmarks.are_enough:
            return View.TOO_LOW if landmarks.are_many else View.NO_TABLE
        plane = Plane.of(landmarks.squat, like=self._plane)
        self._plane = plane.centred_on(complex(plane.places(complex(*picture.shape[1::-1]) / 2)))
        if not landmarks.are_seen_from_above(plane, were_before=was_good):
            return View.TOO_LOW
        return View.TOO_FAR if size < _SMALLEST_SIZE else View.GOOD

    def _read_part(self, picture: Picture, changes: Changes, part: Blocks) -> None:
        left, top, right, bottom = changes.box_of(widened(part, 2))
        cut = picture[top:bottom, left:right]
        found = self._name(cut, self._reader.find(cut, self._tile_size), complex(left, top))

        known = (self._faces, self._backs, self._possible)
        old, new = ([seen for tiles in groups for seen in tiles] for groups in (known, found))
        was_in, is_in = (changes.hold(part, as_array(s.outline for s in tiles)[:, 0]) for tiles in (old, new))
        # A tile on the patch's very edge may be found to one side of it, and then to the other.
        coincide = how_far_out((seen.outline for seen in new), (seen.outline for seen in old)) < 1
        is_in |= coincide[:, was_in].any(axis=1)
        gone = {seen for seen, goes in zip(old, was_in | coincide[is_in].any(axis=0), strict=True) if goes}
        come = {seen for seen, comes in zip(new, is_in, strict=True) if comes}
        for kept, fresh in zip(known, found, strict=True):
            kept[:] = [
                *(seen for seen in kept if seen not in gone),
                *(seen for seen in fresh if seen in come),
            ]

    def _name(self, picture: Picture, finds: Sequence[Find], corner: complex) -> tuple[list[Detection], ...]:
        """The faces, the backs, and what may be a face."""
        lying = partial(_lying, plane=self._plane, corner=corner)
        reading = self._reader.name(picture, finds, self._in_play, admit=lying)
        faces = [within_the_box(seen, self._in_play) for seen in reading.detections if seen.tile is not None]
        return tuple(
            [replace(seen, outline=seen.outline.moved(1, corner)) for seen in tiles]
            for tiles in (faces, backs_among(reading, lying(finds)), reading.possible)
        )


def _lying(finds: Sequence[Find], plane: Plane, corner: complex) -> list[Find]:
    """The last tile of a row is often found a little small, so it may lean on its neighbour."""
    outlines = as_array(find.outline.moved(1, corner) for find in finds)
    are_lying, flat = plane.lie_flat(outlines), plane.flat(outlines)
    faces = flat[are_lying & np.array([find.kind is Kind.FACE for find in finds], bool), 0]
    is_beside_one = (np.abs(flat[:, :1] - faces) < _BESIDE).any(axis=1)
    are_lying |= is_beside_one & plane.lie_flat(outlines * (1, _NEARLY, _NEARLY))
    return [find for find, is_lying in zip(finds, are_lying, strict=True) if is_lying]
