"""Reads a whole table from one picture."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sparrowtable.scoring import Hand, RuleSet, Tile
from sparrowtable.vision.corrections import Draft
from sparrowtable.vision.layout import Expected
from sparrowtable.vision.outline import Picture, as_array
from sparrowtable.vision.proposal import Role
from sparrowtable.vision.questions import draft_under
from sparrowtable.vision.reader import TileReader, backs_among
from sparrowtable.vision.reading import Detection, Reading
from sparrowtable.vision.rows import find_rows
from sparrowtable.vision.table.box import with_every_flower
from sparrowtable.vision.table.plane import Plane
from sparrowtable.vision.table.seating import Seat, Side, Table, seat_the_tiles
from sparrowtable.vision.table.sticks import Stick

_HAND_SIZES = (14, 17)
_MOST_MISSED, _LONG_ROW = 2, 8


@dataclass(frozen=True)
class TablePhoto:
    reading: Reading
    table: Table
    sticks: frozenset[Side]
    open_hands: dict[Side, Draft]

    @property
    def riichi(self) -> list[Side]:
        return [side for side in Side if side in self.sticks or self.table.seats[side].riichi_tile]

    @property
    def indicators(self) -> tuple[Tile, ...]:
        beside_hands = (t for draft in self.open_hands.values() for t in draft.proposal.tiles(Role.INDICATOR))
        return (*(seen.tile for seen in self.table.indicators if seen.tile is not None), *beside_hands)

    def shown_by(self, side: Side) -> Hand:
        """The whole hand if it lies open, and otherwise its sets and flowers."""
        if side in self.open_hands:
            return self.open_hands[side].proposal.hand_as_shown
        seat = Seat(own=Reading(_lying(self.table, side)))
        return Hand(melds=seat.sets, bonus=seat.bonus)


def read_table(reader: TileReader, picture: Picture, rules: RuleSet | None = None) -> TablePhoto:
    in_play: Collection[Tile] = rules.tiles.copies if rules else ()
    finds = reader.find(picture)
    reading = reader.name(picture, finds, in_play, twice=True)
    faces = [seen for seen in reading.detections if seen.tile is not None]
    outlines = as_array(seen.outline for seen in faces)
    plane = Plane.of(outlines) if faces else Plane.from_above()
    backs = backs_among(reading, finds)
    table = seat_the_tiles(
        replace(reading, detections=tuple(faces)), backs, plane, complex(*picture.shape[1::-1])
    )
    drafts = {side: _open_hand(table, side, rules) for side in Side}
    return TablePhoto(
        reading,
        table,
        frozenset(side for side in Side if table.stick(side, picture) is Stick.PLAIN),
        {side: draft for side, draft in drafts.items() if draft},
    )


def _lying(table: Table, side: Side) -> tuple[Detection, ...]:
    """Row by row, since one outline in a low picture is too rough to tell by."""
    rows = [row.members for row in find_rows(table.seats[side].own.detections)]
    lying = (
        row
        for row in rows
        if table.plane.lie_flat(as_array(s.outline for s in row), rough=True).mean() >= 0.5
    )
    return tuple(seen for row in lying for seen in row)


def _open_hand(table: Table, side: Side, rules: RuleSet | None) -> Draft | None:
    faces = [seen for seen in _lying(table, side) if seen.tile is not None and not seen.tile.is_bonus]
    if len(faces) < _HAND_SIZES[0] // 2:
        return None
    reading = table.upright(side)
    drafts = [draft_under(reading, rules)] if rules else [Draft(reading, Expected(n)) for n in _HAND_SIZES]
    draft = min(
        map(with_every_flower, drafts), key=lambda each: abs(each.size - 0.5 - each.proposal.hand.size)
    )
    only_sets = sum(len(meld.tiles) for meld in table.seats[side].sets) >= len(faces)
    is_whole = draft.proposal.hand.size >= draft.size - 1 - _MOST_MISSED * (not only_sets)
    return draft if is_whole or (len(draft.proposal.hand.held) >= _LONG_ROW and not only_sets) else None
