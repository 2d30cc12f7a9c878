"""Whole rendered pictures: a table of tiles, or a throw of dice."""

import cmath
import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.games.pieces import QUARTER, STANDING
from sparrowtable.models.training.render import clutter, furniture
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.pieces import TileSet, die
from sparrowtable.models.training.render.solids import Camera, Painter, Solid
from sparrowtable.models.training.sources import Label, Scene
from sparrowtable.vision.outline import Picture

Rendering = tuple[Picture, list[Label]]


class _Table:
    """Takes groups of solids wherever there is room for them."""

    def __init__(self, camera: Camera, chance: Chance) -> None:
        self.camera, self._chance = camera, chance
        self.solids: list[Solid] = []
        self._taken = np.zeros((400, 400), np.uint8)

    def add(self, group: Sequence[Solid], angle: float, place: complex | None = None) -> None:
        if place is None:
            x, y = self._chance.uniform(0.05, 0.95), self._chance.uniform(0.05, 0.95)
            place = self.camera.table_point(x * self.camera.width, y * self.camera.height)
        covered = np.zeros_like(self._taken)
        for solid in group:
            solid.move(angle, place)
            cv2.fillConvexPoly(
                covered, cv2.convexHull((solid.surface()[:, :2] * 8 + 200).astype(np.int32)), 1
            )
        if covered.any() and not (covered & self._taken).any():
            self._taken |= covered
            self.solids += group


def table_of_tiles(designs: Designs, photos: Sequence[Scene], chance: Chance) -> Rendering:
    tiles = TileSet(designs, chance)
    standing = chance.odds(0.3)
    elevation = math.radians(chance.uniform(15, 62) if standing else min(90, chance.uniform(22, 100)))
    scale = chance.spread(28, 58)
    table = _Table(Camera(640, 416, elevation, chance.spread(8, 45), scale), chance)
    heading = (
        chance.uniform(-1, 1) * (0.8 if standing else math.pi) if chance.odds(0.3) else chance.gauss(0, 0.1)
    )
    tip = STANDING - chance.odds(0.25) * chance.uniform(0, 0.6) if standing else 0
    if chance.odds(0.25):
        for _ in range(3):
            table.add(clutter.books(chance), chance.uniform(0, math.tau))
    table.add(tiles.row(chance.randint(7, 18), tip), heading, chance.offset(1))
    aligned: list[Callable[[], list[Solid]]] = [
        *[lambda: tiles.row(chance.randint(3, 8), tip * chance.odds(0.6))] * 4,
        *[tiles.wall, tiles.grid, tiles.concealed_kong] * 2,
        tiles.stacked_kong,
        lambda: tiles.row(chance.randint(4, 10), STANDING),
        lambda: clutter.rim(chance),
        lambda: clutter.rim(chance),
        lambda: clutter.keyboard(chance),
        lambda: clutter.books(chance),
    ]
    for _ in range(chance.randint(1, 7)):
        angle = heading + chance.gauss(0, 0.08) + QUARTER * chance.randrange(4) * chance.odds(0.3)
        table.add(chance.choice(aligned)(), angle)
    if chance.odds(0.6):
        table.add(clutter.books(chance), chance.uniform(0, math.tau))
    loose: list[Callable[[], list[Solid]]] = [
        *[tiles.stray] * 5,
        lambda: [die(chance, chinese=chance.odds(0.7), side=chance.uniform(0.5, 0.9))],
        lambda: clutter.sticks(chance),
        lambda: clutter.chip(chance),
        lambda: clutter.paper(chance),
        *[lambda: clutter.leaflet(chance)] * 2,
        lambda: furniture.rules_card(tiles, chance),
    ]
    for _ in range(chance.randint(0, 10)):
        table.add(chance.choice(loose)(), chance.uniform(0, math.tau))
    painter = Painter(clutter.surface(table.camera, photos, chance), table.camera, chance)
    painter.paint(table.solids)
    if chance.odds(0.15):
        clutter.fingers(painter, scale, chance)
    return developed(painter.canvas, chance), painter.labels()


def close_up_of_a_set(
    designs: Designs, photos: Sequence[Scene], chance: Chance, *, stacked: bool
) -> Rendering:
    """A pung, or a kong with a tile on top, in the middle of the picture."""
    tiles, scale = TileSet(designs, chance), chance.spread(24, 56)
    elevation, side = math.radians(min(90, chance.uniform(22, 92))), round(5.5 * scale)
    roll = chance.gauss(0, 0.06) + QUARTER * chance.randrange(4) * chance.odds(0.1)
    table = _Table(Camera(side, side, elevation, chance.spread(10, 50), scale, roll), chance)
    heading = chance.uniform(0, math.tau) if chance.odds(0.3) else chance.gauss(0, 0.25)
    table.add(tiles.trio(stacked=stacked), heading, 0)
    for north in chance.sample((-1, 1), chance.randrange(3)):
        place = complex(chance.gauss(0, 1), north * chance.uniform(1.4, 3)) * cmath.rect(1, heading)
        table.add(tiles.row(4, STANDING * chance.odds(0.4)), heading, place)
    painter = Painter(clutter.surface(table.camera, photos, chance), table.camera, chance)
    painter.paint(table.solids)
    return developed(painter.canvas, chance), painter.labels()


def desk(photos: Sequence[Scene], chance: Chance) -> Rendering:
    """Nothing but clutter."""
    elevation = math.radians(chance.uniform(35, 90))
    table = _Table(Camera(512, 384, elevation, chance.spread(13, 45), chance.spread(28, 50)), chance)
    printed = (clutter.leaflet, clutter.leaflet, clutter.books)
    things = (*printed, *printed, clutter.keyboard, clutter.rim, clutter.paper, clutter.sticks, clutter.chip)
    for _ in range(22):
        table.add(chance.choice(things)(chance), chance.gauss(0, 0.3) + QUARTER * chance.odds(0.3))
    painter = Painter(clutter.surface(table.camera, photos, chance), table.camera, chance)
    painter.paint(table.solids)
    return developed(painter.canvas, chance), []


def throw_of_dice(photos: Sequence[Scene], chance: Chance, count: int, *, chinese: bool) -> Rendering:
    elevation = math.radians(min(90, chance.uniform(38, 95)))
    table = _Table(Camera(384, 320, elevation, chance.spread(12, 40), chance.spread(26, 60)), chance)
    spread = chance.uniform(0.8, 2)
    while len(table.solids) < count:
        table.add([die(chance, chinese=chinese, side=1)], 0, chance.offset(spread))
        spread *= 1.02
    for _ in range(chance.randrange(3)):
        table.add(
            chance.choice((clutter.chip, clutter.paper, clutter.sticks, clutter.rim))(chance),
            chance.gauss(0, 2),
        )
    painter = Painter(clutter.surface(table.camera, photos, chance), table.camera, chance)
    painter.paint(table.solids)
    return developed(painter.canvas, chance), painter.labels()


def throw_in_a_hub(
    designs: Designs, photos: Sequence[Scene], chance: Chance, count: int, *, chinese: bool
) -> Rendering:
    """Dice under an automatic table's window, with discards round about."""
    elevation, scale = math.radians(min(90, chance.uniform(36, 95))), chance.spread(22, 52)
    table = _Table(Camera(384, 320, elevation, chance.spread(14, 40), scale), chance)
    radius, slack = chance.uniform(2.1, 3), 0.0
    while len(table.solids) < count:
        place = chance.direction() * min(radius - 0.7 + slack, chance.uniform(0.3, 3))
        table.add([die(chance, chinese=chinese, side=1)], 0, place)
        slack += 0.01
    tiles = TileSet(designs, chance)
    for _ in range(chance.randint(0, 8)):
        table.add(tiles.stray(), chance.uniform(0, math.tau), chance.direction() * chance.uniform(4.5, 7))
    painter = Painter(clutter.surface(table.camera, photos, chance), table.camera, chance)
    painter.paint(clutter.hub(radius, chance))
    painter.paint(table.solids)
    clutter.reflections(painter, scale, chance)
    return developed(painter.canvas, chance), painter.labels()


def developed(canvas: Floats, chance: Chance) -> Picture:
    soft = cv2.GaussianBlur(canvas, (3, 3), chance.uniform(0.4, 0.75))
    return np.asarray(cv2.convertScaleAbs(soft, alpha=255 * chance.uniform(0.85, 1.1)), np.uint8)
