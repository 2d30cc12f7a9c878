"""Who has declared riichi in this deal, by their stick or their sideways tile."""

from collections import Counter

from sparrowtable.vision.outline import Picture
from sparrowtable.vision.table.seating import Side, Table
from sparrowtable.vision.table.sticks import Stick

_STEADY_SECONDS, _HIDDEN_SECONDS = 0.7, 3.0
_LOOKS_TO_WITHDRAW = 5


class Declarations:
    def __init__(self) -> None:
        self.declared: frozenset[Side] = frozenset()
        self.plain: frozenset[Side] = frozenset()
        """Those of whom both signs have been seen. Any other is withdrawn if its one sign goes."""
        self._fixtures: set[Side] = set()
        self._faint_fixtures: set[Side] = set()
        self._turned: set[Side] = set()
        self._most_discards = 0
        self._discards_when_turned: dict[Side, int] = {}
        self._since: dict[Side, float] = {}
        self._looks_without_a_sign = Counter[Side]()

    @property
    def wants_another_look(self) -> bool:
        """What moves over the middle of the table can look like a stick for a moment."""
        return bool(self._since.keys() - self.declared)

    def follow(self, table: Table, picture: Picture, time: float) -> None:
        """A stick that has lain there from the first is part of the table, unless a tile lies sideways."""
        self._most_discards = max(self._most_discards, sum(len(seat.river) for seat in table.seats))
        for side in set(Side) - self.plain:
            seat, stick = table.seats[side], table.stick(side, picture)
            if seat.riichi_tile:
                self._turned.add(side)
            elif side not in self._turned and stick is not Stick.NONE:
                self._faint_fixtures.add(side)
            is_expected = side in self._turned - self._faint_fixtures
            has_a_stick = stick is Stick.PLAIN or (stick is Stick.FAINT and is_expected)
            if has_a_stick and len(seat.river) == 1:
                self._fixtures.add(side)
            declares = self._is_shown_by_its_tile(table, side) or (has_a_stick and side not in self._fixtures)
            if has_a_stick and seat.riichi_tile:
                self.declared, self.plain = self.declared | {side}, self.plain | {side}
            elif declares:
                self._looks_without_a_sign[side] = 0
                if time - self._since.setdefault(side, time) >= _STEADY_SECONDS:
                    self.declared |= {side}
            else:
                self._miss(side, time)

    def _is_shown_by_its_tile(self, table: Table, side: Side) -> bool:
        """A stick can be hard to see. A sideways tile does, in a closed hand, once play has gone on.

        Until then it may be a tile that a resting finger half hides.
        """
        seat = table.seats[side]
        if not seat.riichi_tile:
            self._discards_when_turned.pop(side, None)
            return False
        is_past = self._most_discards > self._discards_when_turned.setdefault(side, self._most_discards)
        return is_past and all(meld.concealed for meld in seat.sets)

    def _miss(self, side: Side, time: float) -> None:
        self._looks_without_a_sign[side] += 1
        if time - self._since.get(side, time) > _HIDDEN_SECONDS:
            del self._since[side]
        if self._looks_without_a_sign[side] >= _LOOKS_TO_WITHDRAW:
            self.declared -= {side}
