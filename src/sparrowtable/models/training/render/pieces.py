"""Tiles and dice as solids, and the ways that players set them out. Each group is made round the origin."""

import math

import cv2
import numpy as np

from sparrowtable.models import BACK, FACES
from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.games.pieces import FACE_DOWN, QUARTER, STANDING, Shape
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.paints import HEIGHT, WIDTH, indexed, on_black
from sparrowtable.models.training.render.solids import Side, Solid

BLACK_SETS = 0.09
# Characters and flowers differ by the least, and a blank white dragon is the easiest to miss.
_FACE_WEIGHTS = [3.0 if name == "5z" else 1.4 if name[1] == "m" or name[0] == "5" else 1.0 for name in FACES]
_PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


class TileSet:
    """One maker's tiles: a shape, a body, a back and a design."""

    def __init__(
        self, designs: Designs, chance: Chance, shape: Shape | None = None, black_sets: float = BLACK_SETS
    ) -> None:
        self._designs, self._design, self._chance = designs, designs.choose(chance), chance
        self._shape = shape or Shape.any(chance)
        self.height, self.depth = self._shape.height, self._shape.depth
        self._rounding = chance.uniform(0.04, 0.14)
        self._edge_shade = chance.uniform(0.55, 0.9) if chance.odds(0.5) else chance.uniform(0.88, 1.05)
        self._gap = chance.uniform(0, 0.035)
        self._has_indices, self._has_blanks = chance.odds(0.18), chance.odds(0.55)
        self._body = chance.colour((0.07, 0.17), (0, 0.22), (0.82, 1))
        self._bright_inks: tuple[Floats, Floats] | None = None
        if chance.odds(0.08):
            self._body = chance.colour(chance.choice(((0.05, 0.2), (0, 1))), (0.2, 0.6), (0.6, 0.98))
        elif chance.odds(black_sets):
            self._body = chance.colour((0, 1), (0, 0.9 if chance.odds(0.25) else 0.2), (0.03, 0.28))
            hue, saturation = chance.choice(
                (((0, 1), (0, 0.15)), ((0.07, 0.16), (0.3, 0.9)), ((0.25, 0.6), (0.3, 0.8)))
            )
            warm = chance.colour((-0.03, 0.12 if saturation[1] < 0.2 else 0.02), (0.6, 0.95), (0.7, 1))
            self._bright_inks = chance.colour(hue, saturation, (0.7, 1)), warm
        hue = chance.choice(((0.05, 0.15), (0.28, 0.45), (0.52, 0.66), (0, 1)))
        self._back = chance.colour(hue, (0.25, 0.5) if chance.odds(0.2) else (0.55, 1), (0.35, 0.95))
        if chance.odds(0.12):
            self._back = chance.colour(saturation=(0, 0.4), value=(0.03, 0.22))
        self._edge = np.full((24, 4, 3), self._body, np.float32)
        self._edge[24 - chance.choice((1, 3, 5, 6, 7, 8, 10, 12)) :] = self._back
        self._grain = chance.uniform(0, 0.1) if chance.odds(0.3) else 0.0

    def name(self) -> str:
        return self._chance.choices(FACES, _FACE_WEIGHTS)[0]

    def face(self, name: str) -> Floats:
        if name == "5z" and self._has_blanks:
            return np.full((HEIGHT, WIDTH, 3), self._body, np.float32)
        return self.printed(self._designs.ink(name, self._design, self._chance), name)

    def printed(self, ink: Floats, name: str) -> Floats:
        ink = indexed(ink, name, self._chance) if self._has_indices else ink
        return on_black(ink, self._body, *self._bright_inks) if self._bright_inks else ink * self._body

    def tile(self, name: str | None = None, *, face_down: bool = False) -> Solid:
        face, chance = name or self.name(), self._chance
        wear = np.float32(chance.gauss(0.98, 0.012))

        def skin(side: Side) -> Floats:
            if side is Side.FRONT:
                return self.face(face) * wear
            if side is Side.BACK:
                return self._back * (wear + self._grain * chance.clouds(24, 24, 12, 2))
            return self._edge * wear

        colour, names = self._back if face_down else self._body, {Side.FRONT: face, Side.BACK: BACK}
        return Solid(self._shape.size, colour, skin, self._rounding, self._edge_shade, names)

    def _face_down(self, place: complex, level: float = 0) -> Solid:
        return self.tile(face_down=True).put(place, self._chance.gauss(0, 0.01), FACE_DOWN, level)

    def row(self, length: int, tip: float = 0) -> list[Solid]:
        """Touching tiles, with runs of equal ones, the odd gap, and some upside down or sideways."""
        chance, tiles, east = self._chance, [], -length / 2
        untidiness = chance.choice((0.003, 0.01, 0.02, 0.06))
        name = self.name()
        for _ in range(length):
            name = name if chance.odds(0.5 if name == "5z" else 0.25) else self.name()
            east += self._gap + abs(chance.gauss(0, untidiness)) + chance.odds(0.1) * chance.uniform(0.1, 1)
            sideways = chance.odds(0.07)
            width = self.height if sideways else 1
            north = chance.gauss(0, untidiness) - (sideways and not tip) * (self.height - 1) / 2
            turn = QUARTER * (sideways + 2 * chance.odds(0.25)) + (not tip) * chance.gauss(0, untidiness)
            place = complex(east + width / 2, north)
            tiles.append(self.tile(name).put(place, turn, tip))
            if sideways and not tip and chance.odds(0.3):
                tiles.append(self.tile(name).put(place + 1.02j, turn))
            east += width
        return tiles

    def concealed_kong(self) -> list[Solid]:
        name = self.name()
        hidden = self._chance.choice(((0, 3), (0, 3), (1, 2), (0, 1, 2, 3), (0, 1, 2)))
        places = [complex(index * (1 + self._gap) - 1.5) for index in range(4)]
        return [
            self._face_down(at) if i in hidden else self.tile(name).put(at) for i, at in enumerate(places)
        ]

    def stacked_kong(self) -> list[Solid]:
        name = self.name()
        return [
            *(self.tile(name).put(east * 1.02) for east in (-1, 0, 1)),
            self.tile(name).put(0, 0, 0, self.depth),
        ]

    def trio(self, *, stacked: bool) -> list[Solid]:
        """Among other sets, a kong with a tile on top, or a pung whose middle tile may be well astray."""
        chance, name = self._chance, self.name()
        untidiness, is_concealed = chance.choice((0.005, 0.02, 0.05, 0.08)), chance.odds(0.2)
        tip = STANDING * chance.odds(0.2) * (not stacked and not is_concealed)
        sideways = chance.choice((None, None, None, -1, 0, 1))

        def put(face: str, place: complex, turned: bool, tip: float, level: float = 0) -> Solid:
            turn = QUARTER * (turned + 2 * chance.odds(0.2)) + chance.gauss(0, 1.5 * untidiness)
            place += 1j * chance.gauss(0, 2 * untidiness)
            return self.tile(face, face_down=tip == FACE_DOWN).put(place, turn, tip, level)

        tiles, lower_tip, overhang = [], FACE_DOWN if is_concealed else tip, (self.height - 1) / 2
        for side in (-1, 1):
            is_turned = sideways == side
            east = 1 + self._gap + untidiness + chance.odds(0.15) * chance.uniform(0, 0.7)
            east += overhang * (is_turned or (sideways == 0 and not stacked))
            tiles.append(put(name, side * east - 1j * overhang * is_turned, is_turned, lower_tip))
            east += overhang * is_turned + chance.odds(0.5) * chance.spread(0.05, 1)
            for number in range(chance.choice((0, 2))):
                tiles.append(put(self.name(), side * (east + 1.05 * (number + 1)), False, tip))
        if not stacked:
            return [*tiles, put(name, 1j * chance.gauss(0, chance.choice((0.1, 0.35))), sideways == 0, tip)]
        top = put(name, chance.offset(chance.spread(0.01, 0.25)), sideways == 0, 0, self.depth)
        return [*tiles, put(name, 0, False, lower_tip), top]

    def grid(self) -> list[Solid]:
        chance = self._chance
        columns, slack = chance.randint(3, 8), chance.choice((0.005, 0.02, 0.06))
        pitch = complex(1, self.height) + (self._gap + 2 * slack) * (1 + 1j)
        places = [divmod(index, columns) for index in range(chance.randint(columns + 1, 3 * columns))]
        return [
            self.tile().put(
                complex((column - columns / 2) * pitch.real, (1 - line) * pitch.imag) + chance.offset(slack),
                chance.gauss(0, slack) + math.pi * chance.odds(0.3),
            )
            for line, column in places
        ]

    def wall(self) -> list[Solid]:
        chance, tiles = self._chance, []
        length = chance.randint(3, 12)
        shown = chance.randrange(length) if chance.odds(0.4) else None
        for index in range(length):
            place = complex((index - length / 2) * (1 + self._gap))
            upper = (
                self.tile().put(place, 0, 0, self.depth)
                if index == shown
                else self._face_down(place, self.depth)
            )
            tiles += [self._face_down(place), upper] if chance.odds(0.93) else [self._face_down(place)]
        return tiles

    def stray(self) -> list[Solid]:
        chance = self._chance
        if chance.odds(0.2):
            return [self._face_down(0)]
        return [self.tile().put(0, QUARTER * chance.randrange(4), STANDING * chance.odds(0.3))]


def die(chance: Chance, *, chinese: bool, side: float) -> Solid:
    """Chinese dice are white, with a large red one and a red four."""
    white = chance.colour((0.08, 0.17), (0, 0.25), (0.8, 1))
    body = white if chinese or chance.odds(0.3) else chance.colour(saturation=(0.4, 1), value=(0.1, 0.95))
    dark = chance.colour((0.55, 0.7), (0, 1), (0, 0.5 if chinese else 0.15))
    pip = white if body @ (0.3, 0.6, 0.1) < 0.5 else dark
    red = chance.colour((-0.03, 0.02), (0.75, 1), (0.6, 0.95))
    radius, pitch = chance.uniform(5, 7.2), chance.uniform(13.5, 17)
    top = chance.randint(1, 6)
    near = chance.choice([n for n in _PIPS if n not in (top, 7 - top)])
    left = chance.choice([n for n in _PIPS if n not in (top, 7 - top, near, 7 - near)])
    counts = dict(zip(Side, (top, 7 - top, near, 7 - near, left, 7 - left), strict=True))

    def skin(which: Side) -> Floats:
        count = counts[which]
        colour = red if chinese and count in (1, 4) else pip
        size = radius * ({1: chance.uniform(1.7, 2.5), 2: 1.2, 4: 1.15}.get(count, 1) if chinese else 1)
        places = [(0, -0.8), (0, 0.8)] if chinese and count == 2 and chance.odds(0.6) else _PIPS[count]
        face = np.full((64, 64, 3), body, np.float32)
        shine = chance.offset(0.3) * size
        for x, y in places:
            centre = (round(32 + x * pitch), round(32 + y * pitch))
            cv2.circle(face, centre, round(size), colour.tolist(), cv2.FILLED)
            glint = (centre[0] + round(shine.real), centre[1] + round(shine.imag))
            cv2.circle(face, glint, 1, (colour * 0.5 + 0.4).tolist(), cv2.FILLED)
        return np.ascontiguousarray(np.rot90(face, chance.randrange(4)))

    rounding = side * chance.uniform(0.07, 0.24)
    solid = Solid(np.full(3, side), body, skin, rounding, chance.uniform(0.8, 1.15), {Side.FRONT: str(top)})
    return solid.put(0, chance.uniform(0, math.tau))
