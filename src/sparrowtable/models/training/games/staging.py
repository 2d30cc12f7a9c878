"""Where the tiles lie as a hand is played: in the Japanese manner with rivers, or else with a heap."""

import cmath
import math
from collections.abc import Sequence

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.pieces import FACE_DOWN, QUARTER, STANDING, Piece, Shape, move
from sparrowtable.models.training.games.play import Deed, Move, Play
from sparrowtable.scoring import Tile
from sparrowtable.scoring.notation import tile_order

_ROW, _ROWS = 6, 3


class Staging:
    """Pieces are added and taken away, and never moved. Seat 0 is at the south."""

    def __init__(self, play: Play, chance: Chance) -> None:
        self._play, self._chance = play, chance
        self.shape, self.has_rivers = Shape.any(chance), play.has_dora
        self.reach = chance.uniform(16, 17.5) if self.has_rivers else chance.uniform(15, 16)
        self.hub = chance.uniform(3.3, 4.2)
        self.sticks: dict[int, tuple[complex, float]] = {}
        """The place and the angle of each seat's riichi stick."""
        self.discards: list[list[Piece]] = [[] for _ in range(4)]
        self._slack = [chance.choice((0.02, 0.04, 0.07, 0.12)) for _ in range(4)]
        self._crooks = [(chance.offset(0.2), chance.gauss(0, 0.04)) for _ in range(4)]
        self._ends = [[0.0] for _ in range(4)]
        self._sets_end, self._flowers = [0.0] * 4, [0] * 4
        self._owes_a_turn, self._thrower, self._indicators = [False] * 4, 0, 0
        self._sets_lie_in_front = not self.has_rivers and chance.odds(0.7)
        self.pieces = self.walls()
        self._wall = self.pieces.copy()
        self._hands: list[list[Piece]] = [[] for _ in range(4)]
        # Any faces will do for standing tiles, as long as they are a hand that could be taken for a win.
        self._counts = [play.rules.win.hand_size - 1] * 4
        for seat in range(4):
            self._stand(seat)
            for _ in range(self._counts[seat]):
                self.pieces.remove(self._wall.pop())

    def walls(self) -> list[Piece]:
        """The next to be drawn comes last."""
        stacks, first, pieces = self._play.tile_count // 8, self._chance.randrange(4), []
        for side in range(first, first + 4):
            wall = [
                Piece("1m", place=complex(1.01 * (n - stacks / 2 + 0.5)), tip=FACE_DOWN, level=level)
                for n in range(stacks)
                for level in (0, self.shape.depth)
            ]
            move(wall, 1j * (5.3 - self.reach), self._chance.gauss(0, 0.025))
            move(wall, 0, QUARTER * side)
            pieces += wall
        return pieces

    def shuffled(self) -> list[Piece]:
        pieces: list[Piece] = []
        for tile in self._chance.choices(list(self._play.rules.tiles.copies), k=90):
            pieces.append(self._thrown_among(pieces, tile, self.reach - 5))
            pieces[-1].tip = FACE_DOWN * self._chance.odds(0.5)
        return pieces

    def make(self, step: Move) -> None:
        deed, seat, tiles = step
        match deed:
            case Deed.DRAWS:
                self.pieces.remove(self._wall.pop())
            case Deed.SETS_ASIDE:
                self.pieces.remove(self._wall.pop())
                self._set_aside(seat, tiles[0])
            case Deed.DISCARDS | Deed.DECLARES:
                self._discard(seat, tiles[0], sideways=deed is Deed.DECLARES or self._owes_a_turn[seat])
            case Deed.PAYS_A_STICK:
                spot = complex(self._chance.gauss(0, 0.4), self._chance.uniform(0.5, 1.2) - self.hub)
                self.sticks[seat] = spot * 1j**seat, QUARTER * seat + self._chance.gauss(0, 0.1)
            case Deed.CLAIMS | Deed.CONCEALS_A_KONG:
                self._lay_set(seat, tiles, is_claimed=deed is Deed.CLAIMS)
            case Deed.TURNS_AN_INDICATOR:
                back = self._wall[5 + 2 * self._indicators]
                self._indicators += 1
                self.pieces.remove(back)
                self.pieces.append(Piece(str(tiles[0]), place=back.place, swing=back.swing, level=back.level))
            case Deed.WINS | Deed.SHOWS_A_READY_HAND:
                self._lay_down(seat, self._play.hand.win)

    def _put(self, seat: int, pieces: list[Piece]) -> None:
        move(pieces, 0, QUARTER * seat)
        self.pieces += pieces

    def _line(self, seat: int, pieces: list[Piece], start: complex) -> float:
        """Gives its length."""
        chance, slack, east = self._chance, self._slack[seat] / 3, 0.0
        for piece in pieces:
            width = self.shape.height if piece.turn else 1
            east += width + 0.01 + abs(chance.gauss(0, slack))
            piece.place = start + complex(east - width / 2, chance.gauss(0, slack) - (width - 1) / 2)
            piece.turn += chance.gauss(0, slack) + math.pi * chance.odds(0.15)
        return east

    def _row(self, seat: int, pieces: list[Piece], inset: float) -> float:
        """In the place of the seat's hand, and clear of its sets. Gives where it ends."""
        room = 2 * self.reach - (0 if self._sets_lie_in_front else self._sets_end[seat])
        start = complex(max(2.5, (room - len(pieces) - 2) / 2) - self.reach, inset - self.reach)
        for old in self._hands[seat]:
            self.pieces.remove(old)
        self._hands[seat] = pieces
        return start.real + self._line(seat, pieces, start)

    def _stand(self, seat: int) -> None:
        held = (self._play.players[seat].held * 17)[: self._counts[seat]]
        pieces = [Piece(str(tile), tip=STANDING) for tile in sorted(held, key=tile_order)]
        self._row(seat, pieces, 1.2)
        self._put(seat, pieces)

    def _lay_down(self, seat: int, win: Tile | None) -> None:
        has_tiles_in_front = self._sets_lie_in_front or self._flowers[seat]
        chance, inset = self._chance, self._chance.uniform(0.9, 1.5 if has_tiles_in_front else 3)
        pieces = [Piece(str(tile)) for tile in sorted(self._play.players[seat].held, key=tile_order)]
        end, is_thrown = self._row(seat, pieces, inset), self._play.discarder is not None
        if win and not (is_thrown and chance.odds(0.85 if self.has_rivers else 0.3)):
            if is_thrown:
                self.pieces.remove(self.discards[self._thrower].pop())
            last = [Piece(str(win), turn=QUARTER * chance.odds(0.35))]
            self._line(seat, last, complex(end + chance.uniform(0.4, 1.1), inset - self.reach))
            pieces += last
        self._put(seat, pieces)

    def _lay_set(self, seat: int, tiles: Sequence[Tile], *, is_claimed: bool) -> None:
        pieces = [Piece(str(tile)) for tile in sorted(tiles[:-1], key=tile_order)]
        last, at = Piece(str(tiles[-1])), 1
        if is_claimed:
            taken = self.discards[self._thrower].pop()
            self.pieces.remove(taken)
            self._ends[self._thrower].pop()
            self._owes_a_turn[self._thrower] = self.has_rivers and abs(math.sin(taken.turn)) > 0.7
            if self.has_rivers:
                last.turn, at = QUARTER, {3: 0, 2: 1, 1: len(pieces)}[(self._thrower - seat) % 4]
        pieces.insert(at, last)
        for hidden in () if is_claimed else (pieces[0], pieces[3]):
            hidden.tip = FACE_DOWN
        length = self._line(seat, pieces, 0) + self._chance.choice((0, 0.1, 0.4))
        self._sets_end[seat] += length
        if self._sets_lie_in_front:
            move(pieces, complex(self._sets_end[seat] - length - 10, 3.3 - self.reach))
        else:
            move(pieces, complex(self.reach - 0.3 - self._sets_end[seat], 0.9 - self.reach))
        self._put(seat, pieces)
        self._counts[seat] -= 3
        self._stand(seat)

    def _set_aside(self, seat: int, tile: Tile) -> None:
        pieces = [Piece(str(tile))]
        self._line(seat, pieces, complex(self.reach - 6.5 - 1.06 * self._flowers[seat], 3.3 - self.reach))
        self._flowers[seat] += 1
        self._put(seat, pieces)

    def _discard(self, seat: int, tile: Tile, *, sideways: bool) -> None:
        chance, slack, height, river = self._chance, self._slack[seat], self.shape.height, self.discards[seat]
        self._thrower, self._owes_a_turn[seat] = seat, False
        row, width = min(len(river) // _ROW, _ROWS - 1), height if sideways else 1
        start = -_ROW / 2 if len(river) == row * _ROW else self._ends[seat][-1]
        self._ends[seat].append(end := start + width + 0.01 + abs(chance.gauss(0, slack)))
        if self.has_rivers:
            place = complex(end - width / 2, -self.hub - 0.7 - row * (height + 2 * slack))
            turn = QUARTER * sideways + math.pi * chance.odds(0.4) + chance.gauss(0, slack)
            piece = Piece(str(tile), place=place + 1j * chance.gauss(0, slack), turn=turn)
            move([piece], *self._crooks[seat])
            self._put(seat, [piece])
        else:
            piece = self._thrown_among([each for own in self.discards for each in own], tile, self.reach - 7)
            self.pieces.append(piece)
        river.append(piece)

    def _thrown_among(self, others: Sequence[Piece], tile: Tile, reach: float) -> Piece:
        chance, spread = self._chance, min(reach, 2 + 1.1 * math.sqrt(len(others)))
        places = [complex(chance.uniform(-1, 1), chance.uniform(-1, 1)) * spread for _ in range(80)]
        room = [min([1.6, *(abs(place - other.place) for other in others)]) for place in places]
        return Piece(str(tile), place=places[room.index(max(room))], swing=cmath.phase(chance.direction()))
