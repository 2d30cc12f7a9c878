"""The shipped networks, on blocks that wear our own faces."""

import math

import numpy as np
import pytest
from PIL import Image

from sparrowtable.app.art.tiles import draw_tile
from sparrowtable.models.training.chance import Chance
from sparrowtable.models.training.render.solids import Camera, Painter, Side, Solid
from sparrowtable.models.training.render.tables import developed
from sparrowtable.scoring import format_hand, load_rules, parse_tiles
from sparrowtable.vision import TileReader
from sparrowtable.vision.questions import Questions, draft_under
from sparrowtable.vision.stacked_kongs import trios
from tests.vision.laid_out import laid_out

IVORY, AMBER = np.float32([0.95, 0.93, 0.86]), np.float32([0.85, 0.55, 0.15])
DEPTH, PITCH, REST = 0.7, 1.02, "123456p2344s"


def block(name, place, turn=0, level=0, face_down=False):
    art = draw_tile(name, 120).convert("RGBA")
    face = Image.alpha_composite(Image.new("RGBA", art.size, "ivory"), art).crop((8, 8, 112, 150))
    edge = np.repeat([[IVORY], [AMBER]], (17, 7), axis=0)
    skins = {Side.FRONT: np.asarray(face)[..., :3] / np.float32(255), Side.BACK: np.tile(AMBER, (8, 8, 1))}
    solid = Solid(np.array([1, 1.35, DEPTH]), IVORY, lambda side: skins.get(side, edge))
    return solid.put(place, turn, math.pi * face_down, level)


def asked(reader, a_set, degrees):
    """The set is at the right of the rest of the hand, and the winning tile at its left."""
    rest = [block(str(tile), n * PITCH - 6) for n, tile in enumerate(parse_tiles(REST))]
    for solid in a_set:
        solid.move(0, 7)
    chance, felt = Chance(1), np.full((400, 1100, 3), (0.1, 0.38, 0.28), np.float32)
    painter = Painter(felt, Camera(1100, 400, math.radians(degrees), 24, 52), chance)
    painter.paint([block("4s", -8), *rest, *a_set])
    rules = load_rules("mcr")
    return Questions(draft_under(reader.read(developed(painter.canvas, chance)), rules), rules)


def stack(face_down=False):
    return [*(block("7m", n * PITCH, face_down=face_down) for n in (-1, 0, 1)), block("7m", 0, level=DEPTH)]


@pytest.mark.parametrize("degrees", [35, 50, 65, 80])
def test_a_tile_on_top_of_a_pung_makes_a_kong(reader, degrees):
    assert format_hand(asked(reader, stack(), degrees).hand) == f"[7777m] {REST} +4s"


@pytest.mark.parametrize("degrees", [50, 65, 80])
def test_a_tile_on_top_of_three_backs_makes_a_concealed_kong(reader, degrees):
    assert format_hand(asked(reader, stack(face_down=True), degrees).hand) == f"(7777m) {REST} +4s"


def test_confirming_the_tile_beneath_does_not_teach_what_hides_it(reader):
    questions = asked(reader, stack(), 50)
    (beneath,) = questions.doubtful

    lessons = questions.draft.named(beneath, beneath.tile).lessons

    assert beneath.outline not in [lesson.outline for lesson in lessons]


def test_the_tile_beneath_is_asked_about_whatever_runs_the_networks():
    questions = asked(TileReader(backend="opencv"), stack(), 50)

    assert [str(seen.tile) for seen in questions.doubtful] == ["7m"]
    assert not questions.is_sure


@pytest.mark.parametrize("degrees", [35, 50, 65, 80])
@pytest.mark.parametrize(
    "places",
    [
        [(-1.02, 0), (0.5j, 0), (1.02, 0)],
        [(-1.2, 0), (0, math.pi / 2), (1.2, 0)],
        [(-1.02, 0), (0, 0), (1.2 - 0.17j, math.pi / 2)],
    ],
    ids=["middle pushed back", "middle sideways", "end sideways"],
)
def test_an_uneven_pung_stays_a_pung(reader, degrees, places):
    questions = asked(reader, [block("7m", *place) for place in places], degrees)

    assert format_hand(questions.hand) == f"[777m] {REST} +4s"


@pytest.mark.parametrize(
    ("row", "count"),
    [("777m", 1), ("505p", 1), ("## 7m ##", 1), ("789m", 0), ("7777m", 0), ("## 77m ##", 0), ("7m _ 77m", 0)],
)
def test_only_three_that_could_hide_a_fourth_are_looked_at(row, count):
    assert len(list(trios(laid_out(row).detections))) == count
