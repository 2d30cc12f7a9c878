"""The one owner of the camera and the readers. It says how each thing is looked for."""

import statistics
from collections import deque
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sparrowtable.app.art.shapes import Pixels
from sparrowtable.app.sensing import demo, demo_panel
from sparrowtable.app.sensing.appraisal import Appraisal
from sparrowtable.app.sensing.hand_check import HandCheck
from sparrowtable.app.sensing.placement import Placement
from sparrowtable.app.sensing.readers import Readers
from sparrowtable.app.sensing.set_check import SetCheck
from sparrowtable.app.sensing.terms import Look, NotAPhotoError, PanelCheck, Place, Wanted, pixels_of
from sparrowtable.scoring import RuleSet, Tile, load_rules
from sparrowtable.vision import Camera, Die, find_cameras
from sparrowtable.vision.combining import Combined, DiceCombiner, TileCombiner
from sparrowtable.vision.live import CAMERA_IN_USE, Frame, Live
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.panel.scores import USUAL_TOTALS, PanelReading, Scores
from sparrowtable.vision.qr import read_code
from sparrowtable.vision.region import Region

T = TypeVar("T")
_THUMBNAIL_SIDE = 240

_PATIENCE_SECONDS = 3
_LETTING_GO_SECONDS = 0.2
_MOST_TILES_SHORT = 3


class TableCamera:
    def __init__(self, data_dir: Path, *, demo: bool) -> None:
        self.readers = Readers(data_dir)
        self._data_dir, self._demo = data_dir, demo
        self._live: Live[Any] | None = None

    def placement(self) -> Placement:
        return Placement.load(self._data_dir)

    def place(self, placement: Placement) -> None:
        placement.save(self._data_dir)
        self._interrupt()

    def find(self) -> list[Camera]:
        while not CAMERA_IN_USE.acquire(timeout=_LETTING_GO_SECONDS):
            self._interrupt()
        try:
            return find_cameras()
        finally:
            CAMERA_IN_USE.release()

    def _interrupt(self) -> None:
        """Watching goes on beneath the settings. It starts again by itself, as they then are."""
        if live := self._live:
            self.stop(live)

    def watch(self, region: Region, look: Look[T]) -> Live[T]:
        """Takes the camera from whoever had it."""
        if self._live:
            self._live.stop()
        placement = self.placement()
        is_simulated = self._demo and not (placement.camera or placement.video)
        source = (
            partial(demo.SimulatedCamera, look.simulate)
            if is_simulated
            else partial(placement.open_source, look.pace)
        )
        self._live = live = Live(source, region, look.read_frame)
        return live

    @property
    def is_free(self) -> bool:
        return self._live is None

    def is_running(self, live: Live[T]) -> bool:
        return live is self._live

    def stop(self, live: Live[T]) -> None:
        live.stop()
        if live is self._live:
            self._live = None

    def open_photo(self, path: Path) -> Picture:
        from sparrowtable.vision.photo import PhotoError, open_photo  # Needs Pillow, which a browser lacks.

        try:
            return open_photo(path, called=path.name).picture
        except PhotoError as error:
            raise NotAPhotoError(str(error)) from error

    def thumbnail(self, path: Path) -> Pixels | None:
        try:
            picture = self.open_photo(path)
        except NotAPhotoError:
            return None
        step = max(max(picture.shape[:2]) // _THUMBNAIL_SIDE, 1)
        return pixels_of(picture[::step, ::step].copy())

    # A hand.
    def read_hand(self, rules: RuleSet, wanted: Wanted, picture: Picture) -> HandCheck:
        return HandCheck(picture, Appraisal.of(self.readers.read_hand(picture, rules), rules, wanted))

    def look_for_hand(self, rules: RuleSet, wanted: Wanted, seed: float) -> Look[HandCheck]:
        def read(frame: Frame) -> HandCheck:
            combined = combiner.add(self.readers.read_tiles(frame.picture, rules.tiles.copies), frame.time)
            appraisal = Appraisal.of(combined.found, rules, wanted)
            # A hand that is a little short may be still being laid down, or may have a tile that is missed.
            is_near = appraisal.hand.size >= appraisal.wanted_size - _MOST_TILES_SHORT
            waited = is_near and combined.seconds_at_rest >= _PATIENCE_SECONDS
            if waited and appraisal.hand.size < appraisal.wanted_size:
                appraisal = Appraisal.of(self.readers.search_again(frame.picture, appraisal), rules, wanted)
            return HandCheck(
                frame.picture, appraisal, is_due=waited or (combined.is_steady and appraisal.is_whole)
            )

        combiner = TileCombiner()
        return Look(read, partial(demo.draw_hand, rules, seed, ready=wanted is Wanted.READY))

    # The score panel.

    def read_panel(self, booked: Sequence[int], total: int, picture: Picture) -> PanelCheck:
        """`total` is what the books make the scores and the sticks on the table come to."""
        return PanelCheck(self.readers.read_panel(picture, (total, *USUAL_TOTALS), Scores(*booked)))

    def look_for_panel(self, booked: Sequence[int], total: int) -> Look[PanelCheck]:
        def read(frame: Frame) -> PanelCheck:
            last.append(self.read_panel(booked, total, frame.picture).reading)
            is_steady = len(last) == last.maxlen and len(set(last)) == 1
            return PanelCheck(last[-1], is_due=bool(is_steady and last[-1] and last[-1].sure))

        last = deque[PanelReading | None](maxlen=2)
        return Look(read, partial(demo_panel.draw_panel, booked))

    # The dice, the whole set, and setting up.

    def look_for_dice(self, simulated: Sequence[int]) -> Look[Combined[list[Die]]]:
        combiner = DiceCombiner()
        return Look(
            lambda frame: combiner.add(self.readers.read_dice(frame.picture), frame.time),
            partial(demo.draw_dice, simulated),
        )

    def read_code(self, picture: Picture) -> str:
        return read_code(picture)

    def look_for_code(self) -> Look[str]:
        return Look(lambda frame: read_code(frame.picture), partial(demo.draw_dice, ()))

    def read_set(self, rows: Sequence[Sequence[Tile]], picture: Picture) -> SetCheck:
        return SetCheck(picture, self.readers.read_tiles(picture), [tile for row in rows for tile in row])

    def look_for_set(self, rows: Sequence[Sequence[Tile]]) -> Look[SetCheck]:
        return Look(lambda frame: self.read_set(rows, frame.picture), partial(demo.draw_set, rows))

    def look_at(self, place: Place) -> Look[float]:
        """Gives the width of the tiles there, in pixels."""

        def tile_width(frame: Frame) -> float:
            faces = self.readers.read_tiles(frame.picture).detections
            outlines = [face.outline for face in faces if face.tile is not None]
            return 2 * statistics.median([min(abs(o.across), abs(o.down)) for o in outlines] or [0])

        if place is Place.DICE:
            return Look(None, partial(demo.draw_dice, (1, 4, 5)))
        return Look(tile_width, partial(demo.draw_hand, load_rules("taiwan"), 0))
