"""Who has declared riichi in this deal, by their stick or their sideways tile."""

from sparrowtable.vision.outline import Picture
from sparrowtable.vision.table.seating import Side, Table

_STEADY_SECONDS, _HIDDEN_SECONDS = 0.7, 3.0


class Declarations:
    def __init__(self) -> None:
        self.declared: frozenset[Side] = frozenset()
        self.plain: frozenset[Side] = frozenset()
        """Those of whom both signs have been seen."""
        self._fixtures: set[Side] = set()
        self._paid: set[Side] = set()
        """Those whose stick has been seen."""
        self._turned: set[Side] = set()
        """Those in whose river a tile has been seen sideways."""
        self._sideways_from: dict[Side, int] = {}
        self._since: dict[Side, float] = {}

    @property
    def wants_another_look(self) -> bool:
        """What moves over the middle of the table can look like a stick for a moment."""
        return bool(self._since.keys() - self.declared)

    def follow(self, table: Table, picture: Picture, time: float) -> None:
        """A stick that has lain there from the first is part of the table, unless a tile lies sideways too.

        A stick can be hard to see, so a sideways tile is enough once the next discard has followed it,
        for as long as it is read as sideways, and if the seat has claimed no set.
        """
        for side in set(Side) - self.plain:
            seat = table.seats[side]
            if seat.riichi_tile:
                self._turned.add(side)
            has_a_stick = table.has_a_stick(side, picture, faintly=side in self._turned)
            if has_a_stick and len(seat.river) == 1:
                self._fixtures.add(side)
            if seat.riichi_tile:
                thrown = sum(len(other.river) for other in table.seats if other is not seat)
                is_followed = self._sideways_from.setdefault(side, thrown) < thrown
                declares = has_a_stick or (is_followed and all(meld.concealed for meld in seat.sets))
            else:
                self._sideways_from.pop(side, None)
                declares = has_a_stick and side not in self._fixtures
            if has_a_stick and declares:
                self._paid.add(side)
            elif not declares and not seat.riichi_tile and side not in self._paid and seat.river:
                self.declared -= {side}
            if declares and time - self._since.setdefault(side, time) >= _STEADY_SECONDS:
                self.declared |= {side}
                self.plain |= {side} if has_a_stick and seat.riichi_tile else set()
            elif time - self._since.get(side, time) > _HIDDEN_SECONDS:
                del self._since[side]
