"""The models, loaded when they are first needed and used by one thread at a time, never the interface's."""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from sparrowtable.app.folders import house_tiles_folder
from sparrowtable.scoring import RuleSet, Tile
from sparrowtable.vision import Detection, DiceReader, Die, Reading, TileReader
from sparrowtable.vision.hand_photo import read_hand, search_again
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.panel.reader import PanelReader
from sparrowtable.vision.panel.scores import PanelReading, Scores
from sparrowtable.vision.questions import Questions
from sparrowtable.vision.watching.watcher import Outlook, Watcher


class Readers:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir, self._lock = data_dir, threading.Lock()

    def read_tiles(self, picture: Picture, in_play: Collection[Tile] = ()) -> Reading:
        with self._lock:
            return self._tiles.read(picture, in_play)

    def read_hand(self, picture: Picture, rules: RuleSet) -> Reading:
        with self._lock:
            return read_hand(self._tiles, picture, rules).draft.reading

    def search_again(self, picture: Picture, first: Questions) -> Reading:
        with self._lock:
            return search_again(self._tiles, picture, first).draft.reading

    def read_dice(self, picture: Picture) -> list[Die]:
        with self._lock:
            return self._dice.read(picture)

    def read_panel(self, picture: Picture, totals: Sequence[int], expected: Scores) -> PanelReading | None:
        with self._lock:
            return self._panel.read(picture, totals, expected)

    def watcher(self, rules: RuleSet) -> Callable[[Picture, float], Outlook]:
        """It remembers the table from one picture to the next."""
        watcher = cache(lambda: Watcher(self._tiles, rules))

        def see(picture: Picture, time: float) -> Outlook:
            with self._lock:
                return watcher().see(picture, time)

        return see

    def learn(self, picture: Picture, confirmed: Iterable[Detection]) -> None:
        with self._lock:
            self._tiles.learn(picture, confirmed)

    def learned(self) -> frozenset[Tile]:
        if not house_tiles_folder(self._data_dir).exists():
            return frozenset()
        with self._lock:
            return self._tiles.learned

    def forget(self) -> None:
        with self._lock:
            self._tiles.forget()

    @cached_property
    def _tiles(self) -> TileReader:
        return TileReader(house_tiles_folder(self._data_dir))

    @cached_property
    def _dice(self) -> DiceReader:
        return DiceReader()

    @cached_property
    def _panel(self) -> PanelReader:
        return PanelReader()
