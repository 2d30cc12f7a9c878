"""A whole table at the end of a hand. The hand to be read is that of seat 0, at the south."""

import math
from collections.abc import Sequence

import numpy as np

from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.games.deal import Box, Region
from sparrowtable.models.training.games.pieces import FACE_DOWN, QUARTER, STANDING, Piece, Shape, move
from sparrowtable.models.training.games.seat import Seat
from sparrowtable.vision.proposal import Role

FIRST_WALL = 100
"""The `group` of the first wall."""

_ROOM = 1.3


class Game:
    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.region = chance.choices(list(Region), (48, 47, 5))[0]
        self.hand_size = 17 if self.region is Region.CHINA and chance.odds(0.5) else 14
        self.shape = Shape.any(chance)
        self.reach = chance.uniform(15, 19) if self.region is Region.JAPAN else chance.uniform(12.5, 17)
        """From the middle of the table to its rim."""
        self.pieces: list[Piece] = []
        self._box = Box(self.region, chance)
        stands = chance.odds({Region.JAPAN: 0.12, Region.CHINA: 0.3, Region.AMERICA: 0.5}[self.region])
        self.tip = STANDING - chance.odds(0.3) * chance.uniform(0, 0.7) if stands else 0
        self.is_alone = chance.odds(0.2)
        self.others_are_open = not self.is_alone and chance.odds(0.14)
        self.shows_its_sets = self._seat(0, self.tip).shows_its_sets
        self._indicators_by_the_hand()
        if chance.odds(0.08):
            self._stray_row()
        if not self.is_alone:
            self._play()

    @property
    def hand(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.owner == 0]

    def stack_concealed_kongs(self) -> None:
        """Each that has three backs up gets its face on top of them."""
        for group in {piece.group for piece in self.hand if piece.role is Role.CONCEALED_KONG}:
            kong = [piece for piece in self.hand if piece.group == group]
            if sum(piece.tip == FACE_DOWN for piece in kong) == 3:
                *backs, face = kong
                for back in backs:
                    back.tip = FACE_DOWN
                face.tip, face.place, face.level = 0, backs[1].place, self.shape.depth

    def _play(self) -> None:
        chance = self._chance
        for number in (1, 2, 3):
            is_open = self.others_are_open and chance.odds(0.7)
            if chance.odds(0.85):
                self._seat(number, 0 if is_open else FACE_DOWN if chance.odds(0.2) else STANDING)
        self._walls()
        if chance.odds(0.92 if self.region is Region.JAPAN else 0.2):
            turns, hub = chance.randint(2, 19), chance.uniform(3, 5)
            for number in range(4):
                self._river(number, turns + chance.randint(-2, 1), hub)
        else:
            self._heap(chance.randint(3, 70))
        for name in self._box.any_tiles(chance.choice((0, 0, 0, 1, 2, 4))):
            place = complex(chance.uniform(-1, 1), chance.uniform(-1, 1)) * self.reach
            stray = Piece(
                name, place=place, swing=chance.uniform(0, math.tau), tip=FACE_DOWN * chance.odds(0.3)
            )
            self._add([stray], from_the_hand=3.5)

    def _seat(self, number: int, tip: float) -> Seat:
        chance = self._chance
        size = self.hand_size + chance.choice((-6, -3, -3, 3)) * (number == 0 and chance.odds(0.02))
        holding = self._box.holding(size, is_winner=number == 0)
        if number == 0 and chance.odds(0.02):
            holding.groups[0] += self._box.any_tiles(chance.randint(1, 2))
        seat = Seat(holding, self.region, self.shape, tip, chance)
        places = np.array([piece.place for piece in seat.pieces])
        left, right = places.real.min(), places.real.max()
        slack = max(0, self.reach - 2.5 - (right - left) / 2)
        east = slack * (chance.uniform(0.3, 1) if self.region is Region.JAPAN else chance.uniform(-1, 1))
        east *= chance.odds(0.7)
        margin = 0.75 + chance.spread(0.05, 4) + slack * 0.01
        move(seat.pieces, complex(-(left + right) / 2, -places.imag.min()))
        move(seat.pieces, complex(east, margin - self.reach), chance.gauss(0, 0.03))
        move(seat.pieces, 0, QUARTER * number)
        for piece in seat.pieces:
            piece.owner = number
            piece.group += 10 * number * (piece.group >= 0)
        self._add(seat.pieces, from_the_hand=2.2)
        return seat

    def _indicators_by_the_hand(self) -> None:
        """A winner takes the indicator, and the tile beneath it, off the wall."""
        chance = self._chance
        if not chance.odds(0.2 if self.region is Region.JAPAN else 0.03):
            return
        names = self._box.any_tiles(chance.choice((1, 2, 2, 2, 2, 4)))
        columns, pitch = chance.choice((4, 4, max(1, len(names) // 2))), 1 + chance.spread(0.02, 0.8)
        tiles = [
            Piece(
                name, Role.INDICATOR, complex(n % columns * pitch, n // columns * 1.5) + chance.offset(0.05)
            )
            for n, name in enumerate(names)
        ]
        north = chance.uniform(2.6, 6) if len(names) > 1 else chance.uniform(4, 7)
        move(tiles, chance.choice(self.hand).place + 1j * north, chance.gauss(0, 0.15))
        self._add(tiles, from_the_hand=1.9)

    def _stray_row(self) -> None:
        """All that a close picture shows of a river, or of a neighbour's sets."""
        chance = self._chance
        names = self._box.a_set() if chance.odds(0.6) else self._box.any_tiles(chance.randint(2, 6))
        tiles = [Piece(name, place=complex(1.02 * n)) for n, name in enumerate(names)]
        place = chance.choice(self.hand).place + complex(chance.gauss(0, 3), chance.uniform(4.5, 10))
        move(tiles, place, chance.gauss(0, 0.08) + QUARTER * chance.odds(0.3))
        self._add(tiles, from_the_hand=3.5)

    def _walls(self) -> None:
        chance, depth = self._chance, self.shape.depth
        sides = chance.sample(range(4), chance.choice((0, 1, 1, 2, 2, 3, 4)))
        for side in sides:
            stacks, tiles = chance.randint(1, 18), []
            shown = chance.randrange(stacks) if side == sides[0] else stacks
            showing = chance.choice((1, 1, 2, 3)) * chance.odds(0.9 if self.region is Region.JAPAN else 0.15)
            for stack in range(stacks):
                place = complex((stack - stacks / 2) * 1.01, chance.gauss(0, 0.03))
                names = self._box.any_tiles(1) if 0 <= stack - shown < showing else []
                tiles.append(Piece("1m", place=place, tip=FACE_DOWN, group=FIRST_WALL + side))
                if names:
                    tiles.append(Piece(names[0], Role.INDICATOR, place, level=depth, group=FIRST_WALL + side))
                elif stack or chance.odds(0.6):
                    tiles.append(
                        Piece("1m", place=place, tip=FACE_DOWN, level=depth, group=FIRST_WALL + side)
                    )
            inset = chance.uniform(2.3, 7.5)
            move(
                tiles,
                complex(chance.uniform(-1, 1) * (10 - stacks / 2), inset - self.reach),
                chance.gauss(0, 0.1),
            )
            move(tiles, 0, QUARTER * side)
            self._add(tiles, from_the_hand=1.4)

    def _river(self, number: int, length: int, hub: float) -> None:
        chance, height = self._chance, self.shape.height
        columns = 6 if chance.odds(0.85) else chance.randint(5, 12)
        slack, riichi = chance.choice((0.01, 0.03, 0.08, 0.15)), chance.randrange(30)
        tiles, east = [], 0.0
        for n, name in enumerate(self._box.any_tiles(max(0, length))):
            width = height if n == riichi else 1
            east = (east if n % columns else -columns / 2) + width + abs(chance.gauss(0, slack))
            place = complex(east - width / 2, -hub - 0.7 - n // columns * (height + 2 * slack))
            turn = QUARTER * (n == riichi) + math.pi * chance.odds(0.4) + chance.gauss(0, slack)
            tiles.append(Piece(name, place=place + 1j * chance.gauss(0, slack), turn=turn))
        move(tiles, chance.offset(0.5), QUARTER * number + chance.gauss(0, 0.06))
        self._add(tiles, from_the_hand=2.6)

    def _heap(self, count: int) -> None:
        chance = self._chance
        middle, spread = chance.offset(1.5), math.sqrt(count) * chance.uniform(0.75, 1.5) + 1
        face_down = chance.choice((0, 0, 0, 0.05, 0.5))
        tiles: list[Piece] = []
        for name in self._box.any_tiles(count):
            for _ in range(6):
                place = middle + chance.direction() * spread * math.sqrt(chance.random())
                if all(abs(place - other.place) > 1.3 for other in tiles):
                    tip = FACE_DOWN if chance.odds(face_down) else STANDING * chance.odds(0.02)
                    tiles.append(Piece(name, place=place, swing=chance.uniform(0, math.tau), tip=tip))
                    break
        self._add(tiles, from_the_hand=2.8)

    def _add(self, pieces: Sequence[Piece], *, from_the_hand: float) -> None:
        """Those for which there is room."""
        if self.pieces and pieces:
            taken = np.array([piece.place for piece in self.pieces])
            room = np.array([from_the_hand if piece.owner == 0 else _ROOM for piece in self.pieces])
            is_free = (np.abs(np.array([piece.place for piece in pieces])[:, None] - taken) > room).all(
                axis=1
            )
            pieces = [piece for piece, free in zip(pieces, is_free, strict=True) if free]
        self.pieces += pieces
