"""Remembers in what order the discards came, whatever hides them for a while or shifts the picture."""

from dataclasses import dataclass, replace

import numpy as np

from sparrowtable.vision.reading import Detection
from sparrowtable.vision.table.seating import Side, Table

_SAME_PLACE, _NUDGED, _MANY = 0.5, 3.0, 4
_RECENT = 3


@dataclass(eq=False)
class Thrown:
    seen: Detection
    side: Side | None
    """None in a heap."""
    turn: int
    """Those that were first seen together have the same."""
    is_there: bool = True
    is_last: bool = False
    """In its river."""


class Discards:
    def __init__(self) -> None:
        self._known: list[Thrown] = []

    @property
    def count(self) -> int:
        return sum(thrown.is_there for thrown in self._known)

    @property
    def turn(self) -> int:
        return max((thrown.turn for thrown in self._known), default=0)

    @property
    def newest(self) -> list[Thrown]:
        """The last that still lies there, and any that have come and gone since: taken, or only held out.

        Several lie there if they came while the camera could not see.
        """
        last = max((thrown.turn for thrown in self._known if thrown.is_there), default=0)
        lying = [thrown for thrown in self._known if thrown.is_there and thrown.turn == last]
        gone = [thrown for thrown in self._known if not thrown.is_there and thrown.turn >= last]
        return ([each for each in lying if each.is_last or each.side is None] or lying) + gone

    @property
    def recent(self) -> list[Thrown]:
        """A tile that was hidden, or read anew, can pass for a newer one than these."""
        lying = (thrown for thrown in self._known if thrown.is_there and thrown.turn > self.turn - _RECENT)
        return [thrown for thrown in lying if thrown.is_last or thrown.side is None]

    @property
    def has_lost_sight(self) -> bool:
        """Several came into view at once, so another may have come and gone unseen."""
        turns = [thrown.turn for thrown in self._known if thrown.is_there]
        return turns.count(max(turns, default=0)) > 1

    def follow(self, table: Table) -> None:
        turn = self.turn + 1
        lying = [Thrown(seen, None, turn) for seen in table.heap]
        for side, seat in zip(Side, table.seats, strict=True):
            lying += [Thrown(seen, side, turn, is_last=seen is seat.river[-1]) for seen in seat.river]
        shift, missing = self._shift_of(lying), self._known
        for now in lying:
            here = [old for old in missing if _coincide(old.seen, now.seen, shift)]
            same = [old for old in here if old.seen.tile is now.seen.tile]
            # A tile that is half hidden may be read as another, and then as itself again.
            if before := same or [old for old in here if _may_be_read_anew(old, now.seen)]:
                now.turn = min(old.turn for old in before)
                missing = [old for old in missing if old not in (here if same else ())]
        for old in missing:
            old.seen, old.is_there = replace(old.seen, outline=old.seen.outline.moved(1, shift)), False
        self._known = lying + missing

    def _shift_of(self, lying: list[Thrown]) -> complex:
        """How far the whole picture has moved."""
        steps = [
            step
            for now in lying
            for old in self._known
            if old.seen.tile is now.seen.tile
            and abs(step := now.seen.outline.centre - old.seen.outline.centre)
            < _NUDGED * now.seen.outline.size
        ]
        if len(steps) < _MANY:
            return 0
        return complex(np.median(np.real(steps)), np.median(np.imag(steps)))


def _coincide(old: Detection, now: Detection, shift: complex) -> bool:
    return abs(now.outline.centre - old.outline.centre - shift) < _SAME_PLACE * now.outline.size


def _may_be_read_anew(old: Thrown, now: Detection) -> bool:
    """Only the end of a river is ever claimed, and replaced by another tile."""
    return old.is_there and (old.seen.doubtful or now.doubtful or not old.is_last)
