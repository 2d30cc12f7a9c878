"""Turns live pictures of a table into suggestions: a win, a riichi, or who is ready at a draw."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sparrowtable.scoring import RuleSet, Tile
from sparrowtable.scoring.tiles import WHITE
from sparrowtable.vision.outline import Picture
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.questions import indicator_question
from sparrowtable.vision.reader import TileReader
from sparrowtable.vision.reading import Detection
from sparrowtable.vision.table.seating import Seat, Side, Table
from sparrowtable.vision.watching.discards import Discards
from sparrowtable.vision.watching.excerpt import excerpt
from sparrowtable.vision.watching.open_hands import OpenHand, judge, tiles_short
from sparrowtable.vision.watching.riichi import Declarations
from sparrowtable.vision.watching.tracking import Tracker, View

_PATIENCE_SECONDS = 1.75
"""For a hand that does not plainly win, or that someone's fingers keep moving about."""
_DRAW_SECONDS = 3.0
_TURNS_OF_A_STANDING_HAND, _FIRST_TURNS, _TURNS_TO_LAY_DOWN = 4, 2, 2
_A_CLAIM, _NONE_OPEN = 4, (0,) * len(Side)
_IN_FULL_PLAY, _LEFT_AT_A_NEW_DEAL = 12, 0.2
_UNHIDDEN, _A_NEW_WALL, _ALL_TILES, _BARE_SECONDS = 0.9, 8, 200, 12
_DEAD_WALL, _LAST_TILES = 10, 22
"""In stacks; and in tiles, with the dead wall and a few discards that were missed."""


@dataclass(frozen=True, eq=False)
class SeenWin:
    side: Side
    hand: OpenHand
    picture: Picture
    indicators: tuple[Tile, ...]
    has_plain_indicators: bool
    """There are as many as the kongs call for, and none is in doubt."""
    ura: tuple[Tile, ...] = ()
    """They are turned up after the hand, so a later outlook may be the first to have them."""


@dataclass(frozen=True, eq=False)
class Outlook:
    """All that has been seen since the last new wall. It is replaced whenever any of that changes."""

    view: View = View.NO_TABLE
    deal: int = 0
    """Counts the new walls."""
    tiles: tuple[tuple[Tile, ...], ...] = ((),) * len(Side)
    """By `Side`: its river, then its flowers and claimed sets."""
    discards: int = 0
    riichi: frozenset[Side] = frozenset()
    plain_riichi: frozenset[Side] = frozenset()
    """Those of them with both a stick and a sideways tile."""
    wins: tuple[SeenWin, ...] = ()
    ready: frozenset[Side] | None = None
    """Once the wall has run out, and hands have been shown."""


@dataclass
class _Deal:
    """What is remembered from one new wall to the next."""

    discards: Discards = field(default_factory=Discards)
    indicators: tuple[Detection, ...] = ()
    most_faces: int = 0
    lay_open: dict[int, Sequence[int]] = field(default_factory=dict)
    """When each turn began: the most tiles that each seat had had in view."""
    fewest_backs: int = _ALL_TILES
    in_play_at: float = 0
    wall_has_run_out: bool = False
    riichi: Declarations = field(default_factory=Declarations)
    open_in: dict[Side, set[int]] = field(default_factory=dict)
    """The turns in which each seat's whole hand was in view."""
    shown: dict[Side, tuple[float, list[Tile]]] = field(default_factory=dict)
    """Since when each open hand has had these tiles."""
    judged: dict[Side, SeenWin | None] = field(default_factory=dict)

    def stands(self, side: Side) -> bool:
        """Play does not go on round a hand that is laid down, so this one only looks as if it were."""
        return len(self.open_in.get(side, ())) >= _TURNS_OF_A_STANDING_HAND

    def opened_in(self, side: Side) -> int:
        return min(self.open_in.get(side, {self.discards.turn}))

    def laid_down(self, side: Side) -> int:
        """How many tiles came into view with the hand."""
        before = self.lay_open.get(self.opened_in(side) - _TURNS_TO_LAY_DOWN, _NONE_OPEN)
        return len(self.shown[side][1]) - before[side]

    def is_only_claimed(self, side: Side, hand: OpenHand) -> bool:
        """Sets can be read as a hand, but they came into view one at a time."""
        concealed = len(hand.draft.proposal.hand.concealed)
        return self.laid_down(side) <= _A_CLAIM and concealed > self.laid_down(side) + 1

    def is_a_win(self, side: Side, hand: OpenHand) -> bool:
        """At a draw, some discard may well fit a hand that is only ready."""
        is_far_fetched = hand.is_a_guess or (hand.is_too_cheap and side not in self.riichi.declared)
        return hand.wins and not (is_far_fetched and self.wall_has_run_out)


class Watcher:
    """For one thread. It keeps no picture but that of a hand which was laid down."""

    def __init__(self, reader: TileReader, rules: RuleSet) -> None:
        self._rules, self._tracker = rules, Tracker(reader, rules.tiles.copies)
        playing = sum(count for tile, count in rules.tiles.copies.items() if not tile.is_bonus)
        self._draws = playing - rules.players * (rules.win.hand_size - 1)
        self._has_indicators = indicator_question(rules) is not None
        self._table: Table | None = None
        self._deal, self._outlook = _Deal(), Outlook()

    def see(self, picture: Picture, time: float) -> Outlook:
        """`time` is in seconds. Four pictures a second are enough."""
        table = self._tracker.see(picture, time)
        if table and not self._has_indicators:  # Then a tile against the wall was thrown there.
            table = replace(table, heap=table.heap + table.indicators, indicators=())
        self._table = table or self._table
        if self._table and self._is_a_new_deal(self._table, time):
            self._deal, self._outlook, table = _Deal(), Outlook(deal=self._outlook.deal + 1), self._table
        if table:
            self._follow(table, time)
        riichi, may_declare = self._deal.riichi, self._rules.declare.deposit and not self._outlook.wins
        if self._table and may_declare and (table or riichi.wants_another_look):
            riichi.follow(self._table, picture, time)
        self._change(view=self._tracker.view, riichi=riichi.declared, plain_riichi=riichi.plain)
        if self._table:
            self._look_at_hands(self._table, picture, time)
        return self._outlook

    def _change(self, **changes: object) -> None:
        if any(getattr(self._outlook, name) != value for name, value in changes.items()):
            self._outlook = replace(self._outlook, **changes)  # type: ignore[arg-type]

    def _is_a_new_deal(self, table: Table, time: float) -> bool:
        """Someone who leans over the table hides the faces too, but builds no wall, and not for long."""
        deal = self._deal
        if deal.most_faces < _IN_FULL_PLAY or table.faces > _LEFT_AT_A_NEW_DEAL * deal.most_faces:
            deal.in_play_at = time
            return False
        is_bare = time - deal.in_play_at > _BARE_SECONDS
        return is_bare or table.backs > deal.fewest_backs + _A_NEW_WALL

    def _follow(self, table: Table, time: float) -> None:
        deal = self._deal
        deal.most_faces = max(deal.most_faces, table.faces)
        if table.faces > _UNHIDDEN * deal.most_faces:
            deal.fewest_backs = min(deal.fewest_backs, table.backs)
        deal.discards.follow(table)
        before = deal.lay_open.get(deal.discards.turn - 1, _NONE_OPEN)
        now = [max(most, len(seat.own.tiles)) for most, seat in zip(before, table.seats, strict=True)]
        deal.lay_open.setdefault(deal.discards.turn, now)
        shortfalls = {side: tiles_short(table, side, self._rules) for side in Side}
        whole = [side for side, short in shortfalls.items() if short is not None and short <= 0]
        for side in whole:
            deal.open_in.setdefault(side, set()).add(deal.discards.turn)
        shown = {
            side: sorted(table.seats[side].own.tiles)
            for side, short in shortfalls.items()
            if short is not None and not deal.stands(side)
        }
        deal.shown = {
            side: deal.shown[side] if deal.shown.get(side, (0, None))[1] == tiles else (time, tiles)
            for side, tiles in shown.items()
        }
        deal.judged = {}
        left = self._draws - deal.discards.count
        deal.wall_has_run_out |= left <= _LAST_TILES or (
            left < self._draws / 2 and deal.fewest_backs <= _DEAD_WALL
        )
        # What is turned up once a hand lies open is the ura.
        if table.indicators and not (deal.indicators and (whole or self._outlook.wins)):
            deal.indicators = table.indicators
        self._change(tiles=tuple(map(_public_tiles, table.seats)), discards=deal.discards.count)

    def _look_at_hands(self, table: Table, picture: Picture, time: float) -> None:
        deal, ready = self._deal, set()
        for side, (since, _) in deal.shown.items():
            has_waited = time - since >= _PATIENCE_SECONDS
            if not has_waited and self._tracker.is_busy_about(table.seats[side].own.detections):
                continue
            if side not in deal.judged:
                deal.judged[side] = self._judge(table, side, picture)
            if not (seen := deal.judged[side]) or deal.is_only_claimed(side, seen.hand):
                continue
            wins = self._outlook.wins
            is_new = deal.opened_in(side) > _FIRST_TURNS and deal.laid_down(side) > _A_CLAIM
            is_in_mid_play = is_new and not deal.wall_has_run_out
            if earlier := next((win for win in wins if win.side is side), None):
                self._add_ura(earlier, seen, table)
            elif deal.is_a_win(side, seen.hand) or (has_waited and not wins and is_in_mid_play):
                self._change(wins=(*wins, seen))
            else:
                ready.add(side)
        last_shown = max((since for since, _ in deal.shown.values()), default=time)
        if ready and deal.wall_has_run_out and not self._outlook.wins and time - last_shown >= _DRAW_SECONDS:
            self._change(ready=frozenset(ready))

    def _judge(self, table: Table, side: Side, picture: Picture) -> SeenWin | None:
        cut, reading = excerpt(picture, table, side)
        known = self._deal.indicators
        still_there = tuple(
            s for s in table.indicators if any(k.outline.holds(s.outline.centre, 2) for k in known)
        )
        # Glare on a wall passes for a blank, so the others come first.
        turned = sorted(still_there or known, key=lambda seen: (seen.tile is WHITE, -seen.confidence))
        tiles = tuple(seen.tile for seen in turned if seen.tile is not None)
        if not (hand := judge(reading, side, self._deal.discards, self._rules, tiles)):
            return None
        melds = [meld for other in set(Side) - {side} for meld in table.seats[other].sets]
        kongs = sum(len(meld.tiles) == 4 for meld in (*melds, *hand.draft.proposal.hand.melds))
        due = self._rules.wild.indicators or 1 + kongs
        is_plain = len(turned) == due and not any(seen.doubtful for seen in turned)
        # A kong is more easily missed than a plain indicator is imagined.
        plain = sum(not seen.doubtful and seen.tile is not WHITE for seen in turned)
        return SeenWin(side, hand, cut, tiles[: self._rules.wild.indicators or max(due, plain)], is_plain)

    def _add_ura(self, win: SeenWin, now: SeenWin, table: Table) -> None:
        """Whatever has been turned up since, on the wall or beside the hand, if it is one for each dora."""
        turned = Counter(
            [*(s.tile for s in table.indicators), *now.hand.draft.proposal.tiles(Role.INDICATOR)]
        )
        ura = tuple(filter(None, (turned - Counter(win.indicators)).elements()))
        if len(ura) == len(win.indicators) and ura != win.ura:
            self._change(wins=tuple(replace(w, ura=ura) if w is win else w for w in self._outlook.wins))


def _public_tiles(seat: Seat) -> tuple[Tile, ...]:
    """A hand can be cut up into sets as well, but then some of it is left over."""
    in_sets = [tile for meld in seat.sets if not meld.concealed for tile in meld.tiles]
    are_claimed = len(in_sets) + len(seat.bonus) == len(seat.own.tiles)
    return (*(seen.tile for seen in seat.river if seen.tile), *seat.bonus, *(in_sets if are_claimed else ()))
