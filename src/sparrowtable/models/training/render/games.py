"""Paints a whole game in play."""

import cmath
import math
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from sparrowtable.models.training.chance import Chance, Floats
from sparrowtable.models.training.games.pieces import FACE_DOWN, QUARTER
from sparrowtable.models.training.games.view import View
from sparrowtable.models.training.render import clutter, furniture
from sparrowtable.models.training.render.inks import Designs
from sparrowtable.models.training.render.pieces import BLACK_SETS, TileSet, die
from sparrowtable.models.training.render.solids import Painter, Solid
from sparrowtable.models.training.render.tables import Rendering, developed
from sparrowtable.models.training.sources import Scene


def game_in_play(
    view: View, designs: Designs, photos: Sequence[Scene], chance: Chance, *, black_sets: float = BLACK_SETS
) -> Rendering:
    game, camera = view.game, view.camera
    tiles = TileSet(designs, chance, game.shape, black_sets)
    solids = [tiles.tile(piece.name, face_down=piece.tip == FACE_DOWN) for piece in game.pieces]
    for solid, centre, axes in zip(solids, view.centres, view.axes, strict=True):
        solid.centre, solid.axes = centre, axes
    has_a_rim = chance.odds(0.5 if game.is_alone else 0.9)
    things = [*(furniture.rim(game.reach, chance) if has_a_rim else ()), *_belongings(view, tiles, chance)]
    for thing in things:
        thing.move(view.angle, view.shift)
    canvas = clutter.surface(camera, photos, chance, felts=9)
    painter = Painter(_in_a_room(canvas, view, photos, chance) if has_a_rim else canvas, camera, chance)
    painter.paint([*things, *solids])
    for side in chance.sample((1, 2, 3), chance.choice((0, 0, 0, 1, 2))):
        _arm(painter, view, side, chance)
    return developed(painter.canvas, chance), painter.labels()


def _belongings(view: View, tiles: TileSet, chance: Chance) -> list[Solid]:
    game = view.game
    makers: list[Callable[[], list[Solid]]] = [
        *[lambda: clutter.sticks(chance)] * 3,
        *[lambda: [die(chance, chinese=True, side=chance.uniform(0.5, 0.8))]] * 3,
        *[lambda: furniture.wind_marker(tiles, chance)] * 2,
        lambda: furniture.rules_card(tiles, chance),
        lambda: furniture.rack(chance),
        lambda: clutter.chip(chance),
        lambda: clutter.paper(chance),
        lambda: clutter.leaflet(chance),
    ]
    things = clutter.hub(chance.uniform(1, 1.7), chance) if chance.odds(0.4) else []
    places = np.array([piece.place for piece in game.pieces])
    for _ in range(chance.randint(0, 12)):
        group = chance.choice(makers)()
        place = complex(chance.uniform(-1.2, 1.2), chance.uniform(-1.3, 1)) * game.reach
        if np.abs(places - place).min() > 1.2 + min(group[0].size.max() / 2, 3):
            angle = chance.uniform(0, math.tau) if group[0].size.max() < 10 else 0
            for solid in group:
                solid.move(angle, place)
            things += group
    return things


def _in_a_room(table_top: Floats, view: View, photos: Sequence[Scene], chance: Chance) -> Floats:
    side, camera = 200, view.camera
    spin = cmath.rect(2 * (view.game.reach + 1) / side, view.angle)
    corner = view.shift - spin * side / 2 * (1 + 1j)
    placing = np.array([(spin.real, -spin.imag, corner.real), (spin.imag, spin.real, corner.imag), (0, 0, 1)])
    on_the_table = cv2.warpPerspective(
        np.ones((side, side), np.uint8), camera.table_to_picture @ placing, (camera.width, camera.height)
    )
    room = clutter.surface(camera, photos, chance, felts=2) * np.float32(chance.uniform(0.3, 1))
    return np.asarray(cv2.copyTo(table_top, on_the_table, room), np.float32)


def _arm(painter: Painter, view: View, seat: int, chance: Chance) -> None:
    tip = complex(chance.uniform(-8, 8), chance.uniform(0, 7) - view.game.reach)
    ends = np.array([tip, tip - 1j]) * cmath.rect(1, QUARTER * seat + view.angle) + view.shift
    seen = view.camera.project(np.column_stack([ends.real, ends.imag, (1, 1)]))
    if seen is not None:
        start, end = seen @ (1, 1j)
        clutter.fingers(painter, max(4, abs(end - start)), chance, (start, (end - start) / abs(end - start)))
