"""The camera that stays on. It turns what is seen at the picture's sides into suggestions about players."""

import random
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from sparrowtable.app.core import edge_of_seat
from sparrowtable.app.core.drafts.win import WinDraft
from sparrowtable.app.sensing.appraisal import Appraisal
from sparrowtable.app.sensing.camera import TableCamera
from sparrowtable.app.sensing.hand_check import HandCheck
from sparrowtable.app.sensing.terms import Look, Note, Wanted
from sparrowtable.app.words import N_, _
from sparrowtable.ledger import Player, State
from sparrowtable.scoring import Hand, RuleSet, Tile
from sparrowtable.vision.live import Frame, Live
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.table.seating import Side
from sparrowtable.vision.watching.tracking import View
from sparrowtable.vision.watching.watcher import Outlook, SeenWin

_PACE = 0.22
_WELL_UNDER_WAY = 8
_TROUBLES = {
    View.NO_TABLE: N_("Watching, but no table is in view"),
    View.TOO_LOW: N_("The camera is too low to watch"),
    View.TOO_FAR: N_("The tiles are too small to watch"),
}


@dataclass(frozen=True)
class WatchedWin:
    player: Player
    check: HandCheck
    is_sure: bool
    knows_who_pays: bool
    discarder: Player | None
    indicators: tuple[Tile, ...]
    has_plain_indicators: bool

    def fill_in(self, draft: WinDraft, rules: RuleSet, typed: Hand | None = None) -> None:
        appraisal = self.check.appraisal
        indicators = (self.indicators or appraisal.indicators) if appraisal.indicator_question else ()
        draft.give_seen(rules, typed or appraisal.hand, self.check.photo(), indicators)


class Watch:
    """For the interface's thread. It suggests each thing once, and nothing after the hand is recorded."""

    def __init__(self, camera: TableCamera, state: State) -> None:
        self._camera, self._state = camera, state
        self._live: Live[Outlook] | None = None
        self._look, self._outlook = self._look_under(state.rules), Outlook()
        self._near_edge = 0
        self._settled: set[Hashable] = set()
        self._recorded_deal: int | None = None

    def follow(self, state: State, near_edge: int) -> None:
        """To be called several times a second. It leaves the camera to any screen that wants it."""
        if state.rules != self._state.rules:
            self.stop()
            self._look, self._outlook = self._look_under(state.rules), Outlook()
            self._settled, self._recorded_deal = set(), None
        if self._live and (error := self._live.error):
            self.stop()
            raise error
        if self._live and not self._camera.is_running(self._live):
            self._live = None
        if self._live is None and self._camera.is_free:
            self._live = self._camera.watch(self._camera.placement().whole_picture, self._look)
        if self._live and (outlook := self._live.seen):
            self._settled = self._settled if outlook.deal == self._outlook.deal else set()
            self._outlook = outlook
        outlook = self._outlook
        # A hand may be recorded late, when the next wall already stands.
        is_on_the_table = outlook.wins or outlook.ready or outlook.discards >= _WELL_UNDER_WAY
        if state.hands_played > self._state.hands_played and is_on_the_table:
            self._recorded_deal = outlook.deal
        self._state, self._near_edge = state, near_edge

    def stop(self) -> None:
        if self._live:
            self._camera.stop(self._live)
        self._live = None

    # What is shown.

    @property
    def status(self) -> Note:
        if self._live and self._live.is_absent:
            return Note(_("No camera"), True)
        trouble = self._live and self._live.seen and _TROUBLES.get(self._outlook.view)
        return Note(_(trouble), True) if trouble else Note(_("Watching"), False)

    @property
    def tiles_of(self) -> dict[Player, tuple[Tile, ...]]:
        """What lies open before each."""
        return {player: self._outlook.tiles[side] for side, player in self._players.items()}

    # What is suggested.

    @property
    def riichi(self) -> list[Player]:
        """Those who seem to have declared, and whom nobody has answered for."""
        seen = (player for side, player in self._players.items() if side in self._outlook.riichi)
        return [p for p in seen if self._is_open(("riichi", p)) and p not in self._state.declared]

    @property
    def has_a_faint_riichi(self) -> bool:
        faint = self._outlook.riichi - self._outlook.plain_riichi
        return any(self._players.get(side) in self.riichi for side in faint)

    def settle_riichi(self, player: Player) -> None:
        self._settled.add(("riichi", player))

    def take_win(self, fits: Callable[[WatchedWin], bool] = lambda _win: True) -> WatchedWin | None:
        for win in self._outlook.wins:
            player = self._players.get(win.side)
            if player is None or player not in self._state.in_hand or not self._is_open(("win", win.side)):
                continue
            if fits(suggestion := self._about_players(win, player)):
                self._settled.add(("win", win.side))
                return suggestion
        return None

    def take_draw(self) -> tuple[Player, ...] | None:
        """Who is ready."""
        if self._outlook.ready is None or not self._is_open("draw"):
            return None
        self._settled.add("draw")
        return self.ready

    @property
    def ready(self) -> tuple[Player, ...]:
        return tuple(player for side, player in self._players.items() if side in (self._outlook.ready or ()))

    def ura_of(self, player: Player) -> tuple[Tile, ...]:
        return next((win.ura for win in self._outlook.wins if self._players.get(win.side) == player), ())

    def _is_open(self, matter: Hashable) -> bool:
        is_spent = self._state.over or self._outlook.deal == self._recorded_deal
        return not is_spent and matter not in self._settled

    @property
    def _players(self) -> dict[Side, Player]:
        seats = self._state.seats
        return {Side((edge_of_seat(n, len(seats)) - self._near_edge) % 4): p for n, p in enumerate(seats)}

    def _about_players(self, win: SeenWin, player: Player) -> WatchedWin:
        hand = win.hand
        discarder = None if hand.discarder is None else self._players.get(hand.discarder)
        return WatchedWin(
            player,
            HandCheck(win.picture, Appraisal(hand.draft, self._state.rules, Wanted.WIN)),
            hand.is_sure,
            hand.knows_who_pays and (hand.discarder is None or discarder in self._state.in_hand),
            discarder,
            win.indicators,
            win.has_plain_indicators,
        )

    def _look_under(self, rules: RuleSet) -> Look[Outlook]:
        see, last = self._camera.readers.watcher(rules), [(-_PACE, Outlook())]

        def read(frame: Frame) -> Outlook:
            if frame.time - last[0][0] >= 0.9 * _PACE:
                last[0] = frame.time, see(frame.picture, frame.time)
            return last[0][1]

        return Look(read, cache(partial(_simulated, rules)), _PACE)


def _simulated(rules: RuleSet) -> Iterator[Picture]:
    from sparrowtable.app.sensing.demo_table import frames  # Needs Pillow, which a browser lacks.

    return frames(rules, random.random())
